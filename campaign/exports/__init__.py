"""A campaign as files to take away."""
