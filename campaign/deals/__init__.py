"""X1: offers of deals, which only the two Factions and the GM see."""
