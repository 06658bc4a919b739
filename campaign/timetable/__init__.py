"""Deadlines, game nights, and the calendar feed of both."""
