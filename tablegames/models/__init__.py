from tablegames.models.armies import Army, OwnCard
from tablegames.models.battle_duels import DuelPact
from tablegames.models.decks import SavedDeck
from tablegames.models.duels import Challenge, Duel, DuelMove
from tablegames.models.skirmishes import LogLine, Player, Skirmish

__all__ = [
    "Army",
    "Challenge",
    "Duel",
    "DuelMove",
    "DuelPact",
    "LogLine",
    "OwnCard",
    "Player",
    "SavedDeck",
    "Skirmish",
]
