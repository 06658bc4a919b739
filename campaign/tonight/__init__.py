"""A game night: the GM’s page for it, its television and its printout."""
