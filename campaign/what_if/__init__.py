"""What would happen, worked out by the commands that would make it happen."""
