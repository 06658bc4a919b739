"""Units' profiles and the table games' house rules, in the admin. They are changed on the site."""

from django.contrib import admin

from campaign.models.table_games import Profile, TableRules
from ledger.admin.base import GameRowAdmin
from ledger.admin.scope import BY_CAMPAIGN


@admin.register(Profile)
class ProfileAdmin(GameRowAdmin):
    list_select_related = ("campaign", "unit")
    list_display = ("key", "unit", "kind", "campaign", "mend")
    list_filter = (BY_CAMPAIGN, "game")
    search_fields = ("key", "unit__name", "campaign__name")
    on_site = ("Table games", "campaign-games")


@admin.register(TableRules)
class TableRulesAdmin(GameRowAdmin):
    list_select_related = ("campaign",)
    list_display = ("key", "campaign", "mend")
    list_filter = (BY_CAMPAIGN,)
    search_fields = ("key", "campaign__name")
    on_site = ("Table games", "campaign-games")
