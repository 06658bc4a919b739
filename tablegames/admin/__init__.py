"""The table games in the admin."""

from tablegames.admin import armies, skirmishes

__all__ = ["armies", "skirmishes"]
