"""What all campaign pages stand on, and the history pages."""
