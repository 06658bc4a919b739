"""The site: settings, routes, accounts, the Celery app and the command line."""

__version__ = "0.2.0"
