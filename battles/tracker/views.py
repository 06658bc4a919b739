"""The tracker's page, and its camera button."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from battles.hosting import is_host
from battles.models import Battle, BattlePhase
from battles.rolls.views import roller
from battles.selectors import battle_keyed, open_battles
from battles.stories import photo_editing, writing
from battles.tracker.forces import TrackedTable
from battles.tracker.taps import KNOCK, TOOLS, command_for
from battles.tracker.turn_bar import turn_bar
from factions.own_commands import lately
from factions.seating import lock, may_act_for
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, entry_for, submit
from playbook.refusal import Refusal, invalid

DEEDS = ("betray", "choose-side", "approve-ally", "concede", "declare-losing-battle")
TAPPED = ("record-casualties", "spend-bennies", "pass-turn")


@campaign_page
def combat(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    posted = request.POST
    if posted.get("command") in ("tap", "locals"):
        attempt, books = give_tap(request, books, key)
    else:
        open_battles(books)  # read first, which saves a query
        battle_keyed(books, key)
        attempt = submit(request, books, *DEEDS)
    if attempt.done:
        return back_to_the_table(request)
    battle = battle_keyed(books, key)
    if battle.phase != BattlePhase.COMBAT:
        return page(request, books, "tracker/closed.html", {"battle": battle}, attempt)
    context = tracker_parts(request, books, battle)
    _list_commands(books, battle, context["table"])
    context |= {"may_write": writing.may_write(books), "hosts": is_host(books, battle)}
    return page(request, books, "tracker/page.html", context, attempt)


def tracker_parts(request: HttpRequest, books: Books, battle: Battle) -> dict[str, Any]:
    """What `tracker/page.html` draws."""
    held = _in_hand(request)
    return {
        "battle": battle,
        "table": TrackedTable(books, battle),
        "turn": turn_bar(books, battle),
        "roller": roller(books, battle),
        "tool": held["tool"] if held.get("tool") in TOOLS else KNOCK,
        "by": held.get("by"),
    }


def _in_hand(request: HttpRequest) -> dict[str, str]:
    """With no script, the tool in hand goes by the address."""
    return {name: value for name in ("tool", "by") if (value := (request.POST or request.GET).get(name))}


def back_to_the_table(request: HttpRequest) -> HttpResponse:
    """After a tap: the same page, at the same figure, with the same tool."""
    query = urlencode(
        {name: value for name, value in _in_hand(request).items() if (name, value) != ("tool", KNOCK)}
    )
    tapped = request.POST.get("tap", "").partition(":")[0]
    place = slugify(f"figure-{tapped}" if tapped else request.POST.get("at", ""))
    return redirect(request.path + (query and f"?{query}") + (place and f"#{place}"))


def give_tap(request: HttpRequest, books: Books, key: str) -> tuple[Attempt, Books]:
    """Give a tap, judged under the lock. The books returned are those to draw a refusal from."""
    with transaction.atomic():
        books = Books(lock(books.campaign), books.caller)
        read = partial(command_for, books, battle_keyed(books, key))
        # A tap that is sent again would find its own figure changed.
        entry = entry_for(request, books)
        attempt = Attempt(entry=entry) if entry else submit(request, books, tap=read, locals=read)
    if attempt.done and "X-Outbox" in request.headers:
        list(messages.get_messages(request))  # the figure has said it, so no later page should
    return attempt, books


def _list_commands(books: Books, battle: Battle, table: TrackedTable) -> None:
    forces = [force for force in table.forces if may_act_for(books, force.party.faction)]
    given = lately(books, [force.party.faction for force in forces], {*DEEDS, *TAPPED}, after=battle.moved_at)
    for force in forces:
        force.commands = given[force.party.faction.key]


@campaign_page
def camera(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    """Add a photo to the battle's story, and go back to the table."""
    battle_keyed(books, key)
    if request.method == "POST":
        try:
            writing.check_writer(books)
            prepared = photo_editing.prepare_all(request.FILES.getlist("photos"))  # slow, so before the lock
            if not prepared:
                raise invalid("Take a photo first, or choose one.")
            with writing.writing(books) as held:
                photo_editing.add_photos(held, battle_keyed(held, key), prepared, "")
            messages.success(request, "Snap! That photo is in the battle’s story.")
        except Refusal as refusal:
            if refusal.code == "forbidden":
                raise
            messages.error(request, f"No photo was added. {refusal.message}")
    return redirect("combat", books.campaign.slug, key)
