"""The table games in the admin."""

from tablegames.admin import armies, decks, skirmishes

__all__ = ["armies", "decks", "skirmishes"]
