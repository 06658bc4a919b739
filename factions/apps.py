from django.apps import AppConfig


class FactionsConfig(AppConfig):
    name = "factions"

    def ready(self) -> None:
        from factions.batch_room import check_room_for_batch
        from factions.prices import check_price
        from ledger.commands import install_commands
        from ledger.wiring import wiring

        install_commands("factions.commands")
        wiring.form_checks.append(check_price)
        wiring.batch_checks.append(check_room_for_batch)
