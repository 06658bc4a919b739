"""A campaign's rounds, and the commands that span Factions and battles."""
