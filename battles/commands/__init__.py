"""Commands inside one battle, one file to a subject."""
