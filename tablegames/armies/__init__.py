"""Saved armies and their builder."""
