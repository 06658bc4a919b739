from django.conf import settings as site
from django.db import models


class SavedRules(models.Model):
    """House rules that somebody has kept for their next campaign. A campaign takes a copy, and no link."""

    owner = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    settings = models.JSONField(help_text="Every setting.")

    class Meta:
        verbose_name_plural = "saved rules"
        constraints = (models.UniqueConstraint(fields=["owner", "name"], name="saved_rules_by_name"),)

    def __str__(self) -> str:
        return self.name
