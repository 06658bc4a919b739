from campaign.models.notices import Chat, Delivery, EmailChoice, Notice
from campaign.models.standings import RoundStanding

__all__ = ["Chat", "Delivery", "EmailChoice", "Notice", "RoundStanding"]
