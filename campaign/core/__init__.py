"""Rounds, standings and the agenda, and the pages that every player uses."""
