"""What persists between battles: Factions, Battlefields, units, Heroes and loot."""
