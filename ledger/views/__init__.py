"""The base of all campaign pages, and the undo pages."""
