"""Shopping before development opens."""
