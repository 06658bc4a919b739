"""The Story tab: posts, turns, battles and gazettes, newest first, with their comments."""
