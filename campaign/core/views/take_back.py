"""R1: the page that asks before a Faction's command is taken back."""

from itertools import islice, takewhile

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from battles.models import BattlePhase
from battles.selectors import engagements
from factions.models import Faction
from factions.own_commands import objection_to, own_commands
from factions.seating import require_playing
from ledger import gateway, work
from ledger.books import Books
from ledger.history import LogLine
from ledger.models import Entry, Phase
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal

MOST_AT_ONCE = 20


@campaign_page
def take_back(request: HttpRequest, books: Books, key: str, revision: int | None = None) -> HttpResponse:
    """The Faction's latest command; or, with `revision`, that one and its own since, all or none."""
    faction, attempt = row_or_404(books, Faction, key), Attempt()
    require_playing(books, faction)
    going, back = _going(books, faction, revision), _where_it_plays(books, faction)
    shown = " ".join(str(entry.revision) for entry in going)
    if request.method == "POST":
        with attempt:
            if not going or request.POST.get("entries") != shown:
                raise Refusal("stale", "Something has changed since you opened this. Look again first.")
            _take_all(request, books, faction, going)
            return redirect(back)
    context = {
        "tab": "history",
        "faction": faction,
        "lines": [LogLine(entry, undone=False) for entry in going],
        "entries": shown,
        "revision": revision,
        "obstacle": next(filter(None, (objection_to(books, entry) for entry in going)), None),
        "back": back,
    }
    # A form that is sent twice finds its work done.
    return page(request, books, "core/take_back.html", context, attempt if going else None)


def _going(books: Books, faction: Faction, revision: int | None) -> list[Entry]:
    if revision is None:
        return list(islice(own_commands(books, faction), 1))
    since = takewhile(lambda entry: entry.revision >= revision, own_commands(books, faction))
    going = list(islice(since, MOST_AT_ONCE))
    return going if going and going[-1].revision == revision else []


def _take_all(request: HttpRequest, books: Books, faction: Faction, going: list[Entry]) -> None:
    if books.campaign.pending:
        work.catch_up(books.campaign.pk)
    given = [{"faction": faction.key, "entry": entry.revision} for entry in going]
    with transaction.atomic():
        done = [gateway.run_as(books.campaign, books.caller, "take-back", each) for each in given]
    more = f" And {len(done) - 1} after it." if done[1:] else ""
    messages.success(request, f"{done[-1].summary[:400]}{more}")


def _where_it_plays(books: Books, faction: Faction) -> str:
    slug = books.campaign.slug
    if books.campaign.phase in (Phase.SETUP, Phase.DEVELOPMENT):
        return reverse("develop", args=[slug, faction.key])
    if battle := engagements(books).get(faction):
        return reverse("combat" if battle.phase == BattlePhase.COMBAT else "battle", args=[slug, battle.key])
    return books.campaign.get_absolute_url()
