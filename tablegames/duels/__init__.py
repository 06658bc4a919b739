"""The card game: decks, challenges and duels."""
