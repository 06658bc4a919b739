from importlib import import_module

from django.apps import AppConfig

from ledger.discovery import import_all


class BattlesConfig(AppConfig):
    name = "battles"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_all("battles.commands")
        import_module("battles.tasks")
