"""A battle as pages and printouts show it."""
