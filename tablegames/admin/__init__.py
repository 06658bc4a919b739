"""The table games in the admin."""

from tablegames.admin import armies, decks, duels, skirmishes

__all__ = ["armies", "decks", "duels", "skirmishes"]
