"""The status page: what a site's administrators need to see that it can be left running."""
