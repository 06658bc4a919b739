"""Finding the thing to rule on, among the living and the lost."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.gm.views.base import desk_page
from campaign.gm.views.rulings import KINDS
from factions.models import Loot, Status, Unit
from ledger.books import Books
from ledger.views.pages import gm_page
from playbook.refusal import Refusal

PAGE = 25
LONGEST_SEARCH = 80
UNIT = (
    "faction__key",
    "size",
    "value",
    "damage",
    "hero",
    "defeated",
    "held_at__name",
    "command_die",
    "scout",
)


class Shelf(NamedTuple):
    title: str
    kind: str  # of ruling
    where: Q
    shown: tuple[str, ...]
    holders: tuple[str, ...] = ()  # shown too, and searched


SHELVES = {
    "factions": Shelf(
        "Factions", "faction", ~Q(status=Status.RETIRED), ("key", "budget", "glory", "sacrifice", "alert")
    ),
    "battlefields": Shelf(
        "Battlefields", "battlefield", Q(), ("key", "production", "fortification"), ("owner__name",)
    ),
    "units": Shelf("Units", "unit", Q(gone=""), (*UNIT, "notes"), ("faction__name",)),
    "destroyed": Shelf("Destroyed units", "unit", Q(gone=Unit.Gone.DESTROYED), UNIT, ("faction__name",)),
    "dismissed": Shelf("Dismissed units", "unit", Q(gone=Unit.Gone.DISMISSED), UNIT, ("faction__name",)),
    "loot": Shelf("Loot", "loot", Q(gone=""), ("key", "value"), ("at__name", "carrier__name")),
    "lost": Shelf("Lost loot", "loot", Q(gone=Loot.Gone.LOST), ("key", "value")),
}


@gm_page
@require_safe
def finder(request: HttpRequest, books: Books) -> HttpResponse:
    shelf = request.GET.get("among", "factions")
    if shelf not in SHELVES:
        raise Refusal("not-found", "There is no such list of things to rule on.")
    title, kind, where, shown, holders = SHELVES[shelf]
    search = request.GET.get("q", "").replace("\0", " ")[:LONGEST_SEARCH].strip()
    rows = KINDS[kind].objects.filter(where, campaign=books.campaign)
    for word in search.split():
        rows = rows.filter(
            reduce(or_, (Q((f"{name}__folded__contains", word)) for name in ("name", "key", *holders)))
        )
    # Like units are one row, whose link goes to one of them.
    alike = rows.values("name", *shown, *holders).annotate(
        count=Count("pk"), one=Max("key"), newest=Max("pk")
    )
    context = {
        "shelves": [(name, each.title) for name, each in SHELVES.items()],
        "shelf": shelf,
        "title": title,
        "kind": kind,
        "search": search,
        "page": Paginator(alike.order_by("-newest"), PAGE).get_page(request.GET.get("page")),
    }
    return desk_page(request, books, "gm/finder.html", context)
