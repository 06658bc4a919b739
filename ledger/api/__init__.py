"""The API's base classes."""
