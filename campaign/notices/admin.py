"""The outbox and who takes email, for site administrators. What a notice says is for its reader alone."""

from typing import Any

from django.contrib import admin

from campaign.models.notices import Delivery, EmailChoice
from ledger.admin.base import ReadOnlyAdmin, link


class OutboxAdmin(ReadOnlyAdmin):
    readonly_fields = ("mend",)

    @admin.display(description="On the site")
    def mend(self, row: Any) -> str:
        return link("Site status", "status")


@admin.register(Delivery)
class DeliveryAdmin(OutboxAdmin):
    list_display = ("at", "campaign", "channel", "state", "attempts", "error")
    list_filter = (("sent_at", admin.EmptyFieldListFilter), ("error", admin.EmptyFieldListFilter))
    list_select_related = ("campaign",)
    search_fields = ("campaign__name", "error")
    fields = ("campaign", "at", "due_at", "attempts", "error", "sent_at", "mend")


@admin.register(EmailChoice)
class EmailChoiceAdmin(OutboxAdmin):
    list_display = ("user",)
    list_filter = ("user__is_active",)
    list_select_related = ("user",)
    search_fields = ("user__username",)
