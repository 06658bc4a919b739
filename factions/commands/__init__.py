"""Commands that change what Factions hold, one file to a subject."""
