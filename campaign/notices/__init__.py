"""Telling people what has happened: in their inbox, by email and in the campaign's chat."""
