from django.apps import AppConfig

from ledger.discovery import import_all


class FactionsConfig(AppConfig):
    name = "factions"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_all("factions.commands")
