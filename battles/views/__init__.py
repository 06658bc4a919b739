"""The pages of one battle."""
