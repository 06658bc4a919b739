"""Fixtures and vocabularies that the tests share."""
