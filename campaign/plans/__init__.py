"""Offensives planned ahead, and standing orders."""
