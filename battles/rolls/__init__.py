"""A battle's dice: rolled by the site, and kept in a log that everybody sees."""
