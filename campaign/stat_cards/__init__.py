"""The pages on which stat cards are made, changed and shown."""
