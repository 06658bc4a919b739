"""The three ways to start a campaign: a ready-made one, moving one in, or from scratch."""
