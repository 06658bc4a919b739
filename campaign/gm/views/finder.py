"""Finding the thing to rule on, among the living and the lost."""

from functools import reduce
from operator import or_
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.gm.views.base import desk_page
from factions.models import Battlefield, Faction, Loot, Status, Unit
from ledger.books import Books
from ledger.views.pages import gm_page
from playbook.refusal import Refusal

PAGE = 25
LONGEST_SEARCH = 80
UNIT_LIKENESS = ("faction__key", "size", "value", "damage", "hero", "defeated", "held_at__name")
# What is listed: its title, the kind of ruling, and the columns that a row shows and is searched by.
SHELVES: dict[str, tuple[str, str, tuple[str, ...], tuple[str, ...]]] = {
    "factions": ("Factions", "faction", ("key", "budget", "glory", "sacrifice", "alert"), ()),
    "battlefields": ("Battlefields", "battlefield", ("key", "production", "fortification"), ("owner__name",)),
    "units": ("Units", "unit", (*UNIT_LIKENESS, "command_die", "scout", "notes"), ("faction__name",)),
    "destroyed": ("Destroyed units", "unit", (*UNIT_LIKENESS, "command_die", "scout"), ("faction__name",)),
    "dismissed": ("Dismissed units", "unit", (*UNIT_LIKENESS, "command_die", "scout"), ("faction__name",)),
    "loot": ("Loot", "loot", ("key", "value"), ("at__name", "carrier__name")),
    "lost": ("Lost loot", "loot", ("key", "value"), ()),
}


def _rows(shelf: str) -> QuerySet[Any]:
    rows: dict[str, QuerySet[Any]] = {
        "factions": Faction.objects.exclude(status=Status.RETIRED),
        "battlefields": Battlefield.objects.all(),
        "units": Unit.objects.filter(gone=""),
        "destroyed": Unit.objects.filter(gone=Unit.Gone.DESTROYED),
        "dismissed": Unit.objects.filter(gone=Unit.Gone.DISMISSED),
        "loot": Loot.objects.filter(gone=""),
        "lost": Loot.objects.filter(gone=Loot.Gone.LOST),
    }
    return rows[shelf]


@gm_page
@require_safe
def finder(request: HttpRequest, books: Books) -> HttpResponse:
    shelf = request.GET.get("among", "factions")
    if shelf not in SHELVES:
        raise Refusal("not-found", "There is no such list of things to rule on.")
    title, kind, shown, searched = SHELVES[shelf]
    search = request.GET.get("q", "").replace("\0", " ")[:LONGEST_SEARCH].strip()
    rows = _rows(shelf).filter(campaign=books.campaign)
    for word in search.split():
        rows = rows.filter(
            reduce(or_, (Q((f"{name}__folded__contains", word)) for name in ("name", "key", *searched)))
        )
    # Like units are one row, whose link goes to one of them.
    alike = rows.values("name", *shown, *searched).annotate(
        count=Count("pk"), one=Max("key"), newest=Max("pk")
    )
    context = {
        "shelves": [(name, each[0]) for name, each in SHELVES.items()],
        "shelf": shelf,
        "title": title,
        "kind": kind,
        "search": search,
        "page": Paginator(alike.order_by("-newest"), PAGE).get_page(request.GET.get("page")),
    }
    return desk_page(request, books, "gm/finder.html", context)
