"""Commands that move a campaign on, one file to a subject."""
