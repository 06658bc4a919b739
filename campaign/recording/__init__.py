"""A battle that was played away from the site, read from one form and given as one `batch`."""
