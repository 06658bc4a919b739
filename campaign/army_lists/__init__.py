"""Importing an army list."""
