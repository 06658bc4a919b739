from tablegames.models.armies import Army, OwnCard
from tablegames.models.skirmishes import LogLine, Player, Skirmish

__all__ = ["Army", "LogLine", "OwnCard", "Player", "Skirmish"]
