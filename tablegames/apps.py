from importlib import import_module

from django.apps import AppConfig


class TablegamesConfig(AppConfig):
    name = "tablegames"
    verbose_name = "Table games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from ledger.ui.rule_links import FINDERS
        from tablegames.rule_pages import page_of

        FINDERS.append(page_of)
        import_module("tablegames.campaigns.commands")
        import_module("tablegames.campaigns.hooks")
        import_module("tablegames.tasks")
