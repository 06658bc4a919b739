"""The log, whole or narrowed."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from factions.models import Battlefield, Faction, Unit
from factions.selectors import place_options
from ledger.books import Books
from ledger.filters import kinds, matching, read_filters
from ledger.history import marked
from ledger.models import Phase
from ledger.queries import built_once
from ledger.undo import last_command
from ledger.views.pages import campaign_page, page
from ledger.views.pagination import paginate
from ledger.views.undo import undo_obstacle
from playbook.names import by_name, told_apart
from playbook.refusal import Refusal


@campaign_page
@require_safe
def history(request: HttpRequest, books: Books) -> HttpResponse:
    campaign = books.campaign
    hero_names = dict(by_name(_heroes(campaign.pk), lambda hero: hero[1]))
    context: dict[str, Any] = {
        "may_undo": books.caller.plays
        and not undo_obstacle(books, last_command(campaign, with_changes=False)),
        "rewinding": campaign if books.caller.is_gm and not campaign.archived else None,
        "typed_round": request.GET.get("round", "")[:80],
        "last_recorded": campaign.round - (campaign.phase != Phase.ENDED),
        "menus": _menus(request, books, hero_names),
    }
    try:
        asked = read_filters(campaign, request.GET)
    except Refusal as refusal:
        answer = page(request, books, "history/log.html", context | {"fault": refusal})
        answer.status_code = refusal.status
        return answer
    entries, pager = paginate(request, matching(campaign, asked), "position")
    context |= {
        **pager,
        "lines": marked(campaign, entries),
        "asked": asked,
        "hero_name": hero_names.get(asked.get("hero", "")),
    }
    return page(request, books, "history/log.html", context)


@built_once
def _heroes(campaign_id: int) -> QuerySet[Unit, tuple[str, str]]:
    return Unit.objects.filter(campaign=campaign_id, hero=True).order_by("pk").values_list("key", "name")


@built_once
def _factions(campaign_id: int) -> QuerySet[Faction, tuple[str, str]]:
    return Faction.objects.filter(campaign=campaign_id).order_by("position", "pk").values_list("key", "name")


def _menus(request: HttpRequest, books: Books, heroes: dict[str, str]) -> list[dict[str, Any]]:
    offered = {
        "faction": dict(_factions(books.campaign.pk)),
        "battlefield": dict(place_options(books.find(Battlefield))),
        "hero": heroes,
        "kind": {each: each.replace("-", " ").capitalize() for each in kinds()},
    }
    menus = []
    for name, options in offered.items():
        chosen = request.GET.get(name, "").strip()
        # What was asked for stays chosen, even if it is unknown or undone.
        kept = {chosen: chosen[:80]} if chosen and chosen not in options else {}
        menus.append({"name": name, "chosen": chosen, "options": kept | dict(told_apart(options.items()))})
    return menus
