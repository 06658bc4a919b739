from importlib import import_module

from django.apps import AppConfig


class GlorybrickConfig(AppConfig):
    name = "glorybrick"

    def ready(self) -> None:
        import_module("glorybrick.plain_faults").install()
        # Shared tasks are sent through the default Celery app, so ours must exist first.
        import_module("glorybrick.celery")
