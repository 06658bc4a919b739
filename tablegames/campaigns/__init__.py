"""T5: a campaign’s battles, fought as skirmishes."""
