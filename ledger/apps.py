from django.apps import AppConfig


class LedgerConfig(AppConfig):
    name = "ledger"
    verbose_name = "Campaigns"

    def ready(self) -> None:
        from ledger import name_lookups
        from ledger.commands import install_commands

        name_lookups.install()
        install_commands("ledger.batch", "ledger.undo")
