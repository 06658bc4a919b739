"""Speed, measured. docs/reference/performance.md has the method and the figures."""
