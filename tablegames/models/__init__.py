from tablegames.models.armies import Army, OwnCard
from tablegames.models.decks import SavedDeck
from tablegames.models.skirmishes import LogLine, Player, Skirmish

__all__ = ["Army", "LogLine", "OwnCard", "Player", "SavedDeck", "Skirmish"]
