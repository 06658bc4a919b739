"""Invites, in the admin. Their links are secrets, and are not shown."""

from django.contrib import admin

from campaign.models.invites import Invite
from ledger.admin.base import ScopedAdmin
from ledger.admin.scope import BY_CAMPAIGN


@admin.register(Invite)
class InviteAdmin(ScopedAdmin):
    list_display = ("__str__", "campaign", "role", "used", "uses", "expires", "revoked", "mend")
    list_filter = (BY_CAMPAIGN, "role", "revoked")
    list_select_related = ("campaign",)
    search_fields = ("label", "campaign__name", "author__username")
    fields = ("campaign", "label", "role", "may_found", "used", "uses", "expires", "revoked", "mend")
    on_site = ("Members", "members")
