"""Renaming and archiving a campaign, and starting its next season."""
