"""Skirmish trackers and the card duel."""
