"""Skirmishes: the lobby, the tracker and the log."""
