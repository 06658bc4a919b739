"""What a Faction buys between battles."""
