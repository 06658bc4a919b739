from importlib import import_module

from django.apps import AppConfig

from ledger.discovery import import_all


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = "Rounds"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_all("campaign.commands")
        import_module("campaign.tasks")
        import_module("campaign.gm.undo_preview")
        import_module("campaign.timetable.hooks")
        import_module("campaign.notices.tasks")
        import_module("campaign.plans.hooks")
