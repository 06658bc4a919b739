from django.apps import AppConfig


class TablegamesConfig(AppConfig):
    name = "tablegames"
    verbose_name = "Table games"
    default_auto_field = "django.db.models.BigAutoField"
