"""Who is asking: callers, guests' codes, the spectator link and rate limits."""
