"""What every table game shares: sides, pieces, turns, dice and overruling."""
