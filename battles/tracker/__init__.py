"""The combat tracker: a battle as figures on a table, for a phone at its edge."""
