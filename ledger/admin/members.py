"""A campaign's members, in the admin."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from ledger.admin.base import ScopedAdmin
from ledger.admin.scope import BY_CAMPAIGN, is_administrator
from ledger.models import Member


@admin.register(Member)
class MemberAdmin(ScopedAdmin):
    """Members.

    A site administrator may add one, so that a campaign whose GM has vanished can be given another.
    """

    list_display = ("account", "campaign", "role", "mend")
    list_filter = (BY_CAMPAIGN, "role")
    list_select_related = ("user", "campaign")
    search_fields = ("user__username", "campaign__name")
    autocomplete_fields = ("campaign", "user")
    on_site = ("Members", "members")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_administrator(request) and admin.ModelAdmin.has_add_permission(self, request)

    def get_fields(self, request: HttpRequest, obj: Member | None = None) -> Any:
        return ("campaign", "account", "role", "mend") if obj else ("campaign", "user", "role")

    def get_readonly_fields(self, request: HttpRequest, obj: Member | None = None) -> tuple[str, ...]:
        return ("account", "mend") if obj else ()

    @admin.display(ordering="user__username")
    def account(self, member: Member) -> str:
        return member.user.get_username()
