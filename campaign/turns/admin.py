"""Hosts and turns, in the admin. Orders and the host's draft are not there, since they may be secret."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.models.turns import Hosting, Turn
from ledger.admin.base import ScopedAdmin
from ledger.admin.scope import BY_CAMPAIGN


class ForumAdmin(ScopedAdmin):
    list_select_related = ("campaign", "battle")
    on_site = ("Battle", "battle", "battle.key")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hosting | Turn]:
        return super().get_queryset(request).filter(battle__void=False)


@admin.register(Hosting)
class HostingAdmin(ForumAdmin):
    list_display = ("battle", "campaign", "host_name", "sealed", "together", "hours", "mend")
    list_filter = (BY_CAMPAIGN, "sealed", "together")
    search_fields = ("host_name", "battle__place", "campaign__name")
    exclude = ("host", "losses")


@admin.register(Turn)
class TurnAdmin(ForumAdmin):
    list_display = ("__str__", "battle", "campaign", "deadline", "published_at", "mend")
    list_filter = (BY_CAMPAIGN, "published_at")
    search_fields = ("battle__place", "campaign__name")
    exclude = ("story",)
