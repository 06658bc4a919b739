from tablegames.models.skirmishes import LogLine, Player, Skirmish

__all__ = ["LogLine", "Player", "Skirmish"]
