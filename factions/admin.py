"""Who plays which Faction, and their stat cards, in the admin. What a ruling can mend is in `campaign.admin`."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from factions.models import Seat, StatCard
from ledger.admin.base import GameRowAdmin, ScopedAdmin, link
from ledger.admin.scope import BY_CAMPAIGN, CampaignFilter, RowFilter


@admin.register(Seat)
class SeatAdmin(ScopedAdmin):
    campaign_path = "member__campaign"
    list_display = ("__str__", "member__campaign", "member__role", "mend")
    list_filter = (("member__campaign", CampaignFilter), "member__role")
    list_select_related = ("member__user", "member__campaign", "faction")
    search_fields = ("member__user__username", "faction__name", "member__campaign__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).filter(faction__void=False)

    @admin.display(description="On the site")
    def mend(self, seat: Seat) -> str:
        return link("Members", "members", seat.member.campaign.slug)


@admin.register(StatCard)
class StatCardAdmin(GameRowAdmin):
    list_display = ("name", "key", "campaign", "faction", "size", "value", "gone", "mend")
    list_filter = (BY_CAMPAIGN, ("faction", RowFilter), "gone")
    list_select_related = ("campaign", "faction")
    search_fields = ("name", "key", "notes", "faction__name", "campaign__name")

    @admin.display(description="On the site")
    def mend(self, card: StatCard) -> str:
        return link("Its Faction’s cards", "faction", card.campaign.slug, card.faction.key, query="#cards")
