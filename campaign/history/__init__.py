"""The log, statements, sagas and charts."""
