"""A game's odds, away from any skirmish."""
