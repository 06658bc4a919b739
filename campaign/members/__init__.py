"""Members, guests, invites and handovers."""
