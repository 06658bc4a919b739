"""Clocks and game nights, in the admin. They are changed on the timetable's page."""

from django.contrib import admin

from campaign.models.timetable import Clock, GameNight
from ledger.admin.base import ScopedAdmin
from ledger.admin.scope import BY_CAMPAIGN


class TimetableAdmin(ScopedAdmin):
    list_select_related = ("campaign",)
    on_site = ("Timetable", "timetable")


@admin.register(Clock)
class ClockAdmin(TimetableAdmin):
    list_display = ("__str__", "campaign", "due_at", "running", "reminded", "mend")
    list_filter = (BY_CAMPAIGN, "stage", "running")
    search_fields = ("stage", "campaign__name")


@admin.register(GameNight)
class GameNightAdmin(TimetableAdmin):
    list_display = ("name", "campaign", "starts_at", "place", "mend")
    list_filter = (BY_CAMPAIGN, "starts_at")
    search_fields = ("name", "place", "campaign__name")
