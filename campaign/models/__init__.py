from campaign.models.standings import RoundStanding

__all__ = ["RoundStanding"]
