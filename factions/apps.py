from django.apps import AppConfig


class FactionsConfig(AppConfig):
    name = "factions"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from ledger.commands import install_commands

        install_commands("factions.commands")
