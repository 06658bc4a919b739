"""Campaigns, members and entries in the admin, and the read-only base of all that the gateway writes."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from ledger.history import LISTED
from ledger.models import Campaign, Entry, Member


def link(label: str, route: str, *args: object, query: str = "") -> str:
    return format_html('<a href="{}{}">{}</a>', reverse(route, args=args), query, label)


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """A write here would pass the gateway by: unchecked, unlogged, and beyond undo."""

    change_form_template = "admin/read_only_form.html"
    readonly_fields: ClassVar[tuple[str, ...]] = ("mend",)
    ordering = ("-pk",)
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class GameRowAdmin(ReadOnlyAdmin):
    exclude = ("void",)


@admin.register(Campaign)
class CampaignAdmin(ReadOnlyAdmin):
    list_display = ("name", "slug", "phase", "round", "revision", "pending_since", "created_at", "mend")
    list_filter = ("phase", ("pending_since", admin.EmptyFieldListFilter), "created_at")
    search_fields = ("name", "slug", "members__user__username")

    @admin.display(description="On the site")
    def mend(self, campaign: Campaign) -> str:
        return link("GM’s desk", "settings", campaign.slug)


@admin.register(Member)
class MemberAdmin(ReadOnlyAdmin):
    """Adding is allowed, so that a campaign whose GM has vanished can be given another."""

    list_display = ("user", "campaign", "role", "mend")
    list_filter = ("role", "campaign")
    list_select_related = ("user", "campaign")
    search_fields = ("user__username", "campaign__name")
    autocomplete_fields = ("campaign", "user")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_add_permission(self, request)

    def get_readonly_fields(self, request: HttpRequest, obj: Member | None = None) -> tuple[str, ...]:
        return self.readonly_fields if obj else ()

    @admin.display(description="On the site")
    def mend(self, member: Member) -> str:
        return link("Members", "members", member.campaign.slug)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign", "round", "actor", "what", "at", "mend")
    list_filter = ("campaign", "type", "at")
    list_select_related = ("campaign",)
    search_fields = ("summary", "actor", "type", "campaign__name")
    exclude = ("idempotency_key",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).only(*LISTED)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Entry | None:
        listed = super().get_object(request, object_id, from_field)
        return Entry.objects.get(pk=listed.pk) if listed else None

    @admin.display(description="Summary")
    def what(self, entry: Entry) -> str:
        return Truncator(entry.summary).chars(140)

    @admin.display(description="On the site")
    def mend(self, entry: Entry) -> str:
        return link("History", "history", entry.campaign.slug, query=f"?from={entry.revision}")
