"""Charts, polling and links that all pages share."""
