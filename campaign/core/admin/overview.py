"""A campaign at a glance, and its standings round by round, in the admin."""

from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from battles.models import Battle, Photo, Story
from battles.selectors import open_battles
from campaign.core.agenda import agenda
from campaign.core.standings import by_rank
from campaign.models import RoundStanding
from factions.models import Battlefield, Faction, Hero, Loot, Prisoner, StatCard, Unit
from ledger import work
from ledger.admin.base import GameRowAdmin, ScopedAdmin, address, link
from ledger.admin.choices import BY_ROUND
from ledger.admin.scope import BY_CAMPAIGN, books_as_gm
from ledger.history import lines
from ledger.models import Campaign, Entry, Member

LATEST = 8
DOORS: dict[str, type[Model]] = {
    "Factions": Faction,
    "Battlefields": Battlefield,
    "Units": Unit,
    "Stat cards": StatCard,
    "Heroes": Hero,
    "Prisoners": Prisoner,
    "Loot": Loot,
    "Battles": Battle,
    "Stories": Story,
    "Photos": Photo,
    "The log": Entry,
    "Standings by round": RoundStanding,
    "Members": Member,
}


@admin.register(Campaign)
class CampaignAdmin(ScopedAdmin):
    campaign_path = "pk"
    change_form_template = "admin/overview.html"
    list_display = ("name", "slug", "phase", "round", "revision", "pending_since", "created_at", "mend")
    list_filter = ("phase", "archived", ("pending_since", admin.EmptyFieldListFilter), "created_at")
    search_fields = ("name", "slug", "members__user__username")
    fieldsets = (
        (
            "The record",
            {"classes": ["collapse"], "fields": ["slug", "revision", "undo_floor", "settings", "mend"]},
        ),
    )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        books = books_as_gm(request, context["original"].pk)
        campaign = books.campaign
        context.update(
            title=campaign.name,
            subtitle=None,
            campaign=campaign,
            caller=books.caller,
            doors=[(label, self._door(model, campaign)) for label, model in DOORS.items()],
            tasks=agenda(books),
            battles=open_battles(books),
            standings=by_rank(books)[0],
            owed=[(each.type.replace("-", " "), job.cause) for each, job in work.owed(books)],
            latest=lines(campaign, campaign.revision, max(campaign.revision - LATEST + 1, 1)),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def _door(self, model: type[Model], campaign: Campaign) -> str:
        listed: Any = self.admin_site.get_model_admin(model)
        return address(model, "changelist", **{f"{listed.campaign_path}__id__exact": campaign.pk})

    @admin.display(description="On the site")
    def mend(self, campaign: Campaign) -> str:
        return link("GM’s desk", "settings", campaign.slug)


@admin.register(RoundStanding)
class RoundStandingAdmin(GameRowAdmin):
    list_display = ("__str__", "campaign", "round", "mend")
    list_filter = (BY_CAMPAIGN, BY_ROUND)
    list_select_related = ("campaign",)
    search_fields = ("key", "campaign__name")
    on_site = ("Open it", "campaign")
