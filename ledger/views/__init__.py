"""The base of all campaign pages, and the history pages."""
