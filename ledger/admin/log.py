"""The log, and its index by subject, in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator

from ledger.admin.base import ScopedAdmin, link
from ledger.admin.choices import BY_ACTOR, BY_ROUND, offering
from ledger.admin.scope import BY_CAMPAIGN, chosen_campaign
from ledger.filters import kinds
from ledger.history import LISTED
from ledger.mentions import SAGA
from ledger.models import Entry, Mention
from ledger.name_lookups import Natural
from ledger.snapshots import game_models
from playbook.names import told_apart

BY_TYPE = offering("type", lambda _: kinds())
BY_SUBJECT = offering("kind", lambda _: ("battle", "battlefield", "faction", "hero", "loot"))
BY_FIGURE = offering(
    "figure",
    lambda _: [
        SAGA,
        *(name.removesuffix("_id") for each in game_models().values() for name in each.STATEMENT_COLUMNS),
    ],
)


class SubjectFilter(admin.SimpleListFilter):
    """Entries about one thing, once a campaign is chosen. The kind of thing names the parameter."""

    stored_as = ""
    where: tuple[tuple[str, Any], ...] = ()

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.campaign_id = chosen_campaign(request)
        model: Any = game_models()[self.stored_as or str(self.parameter_name)]
        rows = model.objects.filter(*self.where, campaign_id=self.campaign_id)
        return told_apart(rows.order_by(Natural("name"), "pk").values_list("key", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (key := self.value()) is None:
            return queryset
        if key not in dict(self.lookup_choices):
            return queryset.none()
        about = Mention.objects.filter(campaign_id=self.campaign_id or 0, kind=self.parameter_name, key=key)
        return queryset.filter(pk__in=about.values("entry_id"))


class AboutFaction(SubjectFilter):
    title, parameter_name = "Faction", "faction"


class AboutBattlefield(SubjectFilter):
    title, parameter_name = "Battlefield", "battlefield"


class AboutHero(SubjectFilter):
    title, parameter_name = "Hero", "hero"
    stored_as, where = "unit", (("hero", True),)


class LogAdmin(ScopedAdmin):
    list_select_related = ("campaign",)

    @admin.display(description="On the site")
    def mend(self, row: Entry | Mention) -> str:
        return link("History", "history", row.campaign.slug, query=f"?from={row.revision}")


@admin.register(Entry)
class EntryAdmin(LogAdmin):
    list_display = ("__str__", "campaign", "round", "actor", "what", "at", "mend")
    list_filter = (BY_CAMPAIGN, AboutFaction, BY_ROUND, BY_TYPE, AboutHero, AboutBattlefield, BY_ACTOR, "at")
    search_fields = ("summary", "actor", "type", "campaign__name")
    exclude = ("idempotency_key", "user")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).only(*LISTED)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Entry | None:
        listed = super().get_object(request, object_id, from_field)
        return Entry.objects.get(pk=listed.pk) if listed else None

    @admin.display(description="Summary")
    def what(self, entry: Entry) -> str:
        return Truncator(entry.summary).chars(240)


@admin.register(Mention)
class MentionAdmin(LogAdmin):
    list_display = ("__str__", "campaign", "kind", "key", "figure", "before", "after", "mend")
    list_filter = (BY_CAMPAIGN, BY_SUBJECT, BY_FIGURE)
    search_fields = ("key", "figure", "campaign__name")
