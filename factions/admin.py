"""What the Factions hold, in the admin."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from factions.models import Battlefield, Faction, Hero, Loot, Named, Prisoner, Seat, Unit
from ledger.admin import GameRowAdmin, ReadOnlyAdmin, link


class RuledAdmin(GameRowAdmin):
    kind: str

    @admin.display(description="On the site")
    def mend(self, row: Named) -> str:
        return link("Make a ruling", "ruling", row.campaign.slug, self.kind, row.key)


@admin.register(Faction)
class FactionAdmin(RuledAdmin):
    kind = "faction"
    list_display = (
        "name",
        "campaign",
        "status",
        "budget",
        "glory",
        "sacrifice",
        "alert",
        "headquarters",
        "mend",
    )
    list_filter = ("campaign", "status", "holds_offensive")
    list_select_related = ("campaign", "headquarters")
    search_fields = ("name", "key", "notes", "campaign__name")


@admin.register(Battlefield)
class BattlefieldAdmin(RuledAdmin):
    kind = "battlefield"
    list_display = ("name", "campaign", "owner", "production", "disrupted", "fortification", "mend")
    list_filter = ("campaign", ("owner", admin.EmptyFieldListFilter), "production", "fortification")
    list_select_related = ("campaign", "owner")
    search_fields = ("name", "key", "notes", "owner__name", "campaign__name")


class AnyUnitAdmin(RuledAdmin):
    kind = "unit"
    list_select_related = ("campaign", "faction", "held_at")
    search_fields = ("name", "key", "notes", "faction__name", "held_at__name", "campaign__name")


@admin.register(Unit)
class UnitAdmin(AnyUnitAdmin):
    list_display = ("name", "key", "campaign", "faction", "size", "value", "damage", "hero", "gone", "mend")
    list_filter = ("campaign", "gone", "hero", "scout", "size")


@admin.register(Hero)
class HeroAdmin(AnyUnitAdmin):
    list_display = ("name", "campaign", "faction", "defeated", "held_at", "mend")
    list_filter = ("campaign", "defeated", ("held_at", admin.EmptyFieldListFilter))


@admin.register(Prisoner)
class PrisonerAdmin(AnyUnitAdmin):
    list_display = ("name", "campaign", "faction", "held_at", "value", "hero", "mend")
    list_filter = ("campaign", "hero")


@admin.register(Loot)
class LootAdmin(RuledAdmin):
    kind = "loot"
    list_display = ("name", "campaign", "value", "at", "owner", "gone", "mend")
    list_filter = ("campaign", "gone")
    list_select_related = ("campaign", "at__owner", "carrier")
    search_fields = ("name", "key", "notes", "at__name", "at__owner__name", "carrier__name", "campaign__name")


@admin.register(Seat)
class SeatAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "member__campaign", "member__role", "mend")
    list_filter = ("member__campaign", "member__role")
    list_select_related = ("member__user", "member__campaign", "faction")
    search_fields = ("member__user__username", "faction__name", "member__campaign__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).filter(faction__void=False)

    @admin.display(description="On the site")
    def mend(self, seat: Seat) -> str:
        return link("Members", "members", seat.member.campaign.slug)
