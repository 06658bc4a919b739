from django.apps import AppConfig


class TablegamesConfig(AppConfig):
    name = "tablegames"
    verbose_name = "Table games"

    def ready(self) -> None:
        from ledger.commands import install_commands
        from ledger.wiring import wiring
        from tablegames import guests
        from tablegames.campaigns import hooks
        from tablegames.rule_pages import page_of
        from tablegames.tasks import sweep_duels

        install_commands("tablegames.campaigns.commands")
        wiring.rule_pages.append(page_of)
        wiring.on_sweep.append(sweep_duels)
        wiring.open_by_link.append(guests.is_open)
        hooks.install()
