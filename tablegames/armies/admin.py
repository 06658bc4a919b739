"""Saved armies and players' own cards. An army's link is not shown."""

from django.contrib import admin

from ledger.admin.base import ReadOnlyAdmin
from tablegames.models import Army, OwnCard


@admin.register(Army)
class ArmyAdmin(ReadOnlyAdmin):
    list_display = ("name", "game", "owner", "budget", "saved_at")
    list_filter = ("game", "saved_at")
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
    exclude = ("share_token",)


@admin.register(OwnCard)
class OwnCardAdmin(ReadOnlyAdmin):
    list_display = ("name", "game", "slot", "owner")
    list_filter = ("game", "slot")
    list_select_related = ("owner",)
    search_fields = ("name", "owner__username")
