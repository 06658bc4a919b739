"""The pages of a campaign, its Factions and its rounds."""
