"""The Factions and what they hold, in the admin."""

from django.contrib import admin

from campaign.gm.admin.mending import Inline, MendingAdmin
from factions.models import Battlefield, Faction, Hero, Loot, Prisoner, Unit
from ledger.admin.scope import BY_CAMPAIGN, RowFilter

BY_FACTION = ("faction", RowFilter)


@admin.register(Faction)
class FactionAdmin(MendingAdmin):
    kind = "faction"
    tables = (
        Inline(
            "Army", "unit", "faction", ("name", "size", "value", "damage", "destroyed"), ("gone", "-hero")
        ),
        Inline(
            "Battlefields", "battlefield", "owner", ("name", "production", "disrupted", "fortification"), ()
        ),
    )
    list_display = ("name", "campaign", "status", "budget", "glory", "sacrifice", "alert", "headquarters")
    list_filter = (BY_CAMPAIGN, "status", "holds_offensive")
    list_select_related = ("campaign", "headquarters")
    search_fields = ("name", "key", "notes", "campaign__name")
    ordering = ("-campaign_id", "position")


@admin.register(Battlefield)
class BattlefieldAdmin(MendingAdmin):
    kind = "battlefield"
    list_display = ("name", "campaign", "owner", "production", "disrupted", "fortification")
    list_filter = (BY_CAMPAIGN, ("owner", RowFilter), "production", "fortification")
    list_select_related = ("campaign", "owner")
    search_fields = ("name", "key", "notes", "owner__name", "campaign__name")


class AnyUnitAdmin(MendingAdmin):
    kind = "unit"
    list_select_related = ("campaign", "faction", "held_at")
    search_fields = ("name", "key", "notes", "faction__name", "held_at__name", "campaign__name")


@admin.register(Unit)
class UnitAdmin(AnyUnitAdmin):
    list_display = ("name", "key", "campaign", "faction", "size", "value", "damage", "hero", "gone")
    list_filter = (BY_CAMPAIGN, BY_FACTION, "gone", "hero", "scout", "size")


@admin.register(Hero)
class HeroAdmin(AnyUnitAdmin):
    list_display = ("name", "campaign", "faction", "defeated", "held_at")
    list_filter = (BY_CAMPAIGN, BY_FACTION, "defeated", ("held_at", admin.EmptyFieldListFilter))


@admin.register(Prisoner)
class PrisonerAdmin(AnyUnitAdmin):
    list_display = ("name", "campaign", "faction", "held_at", "value", "hero")
    list_filter = (BY_CAMPAIGN, BY_FACTION, "hero")


@admin.register(Loot)
class LootAdmin(MendingAdmin):
    kind = "loot"
    list_display = ("name", "campaign", "value", "at", "owner", "gone")
    list_filter = (BY_CAMPAIGN, "gone")
    list_select_related = ("campaign", "at__owner", "carrier")
    search_fields = ("name", "key", "notes", "at__name", "at__owner__name", "carrier__name", "campaign__name")
