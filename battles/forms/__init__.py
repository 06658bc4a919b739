"""The muster, tracker and result forms."""
