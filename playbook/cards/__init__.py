"""The card game: a state, its legal moves, and the next state."""
