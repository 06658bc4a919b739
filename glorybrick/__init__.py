"""The site: settings, routes, accounts, the Celery app and the command line."""
