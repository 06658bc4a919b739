"""Telling people what has happened: in their inbox, by email and in the campaign's chat."""

from campaign.notices.telling import players_of, tell

__all__ = ["players_of", "tell"]
