"""A player's turn: what happened last, their own units, and a box for orders."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from battles.display.ranks import ranks
from battles.hosting import gives_orders
from battles.models import Panel, Photo
from battles.selectors import fighting, names, open_battles
from battles.stories.photos import visible_photos
from campaign.models.turns import Orders
from campaign.turns.dealing import number_of_next_turn
from campaign.turns.forum import ForumBattle, forum_keyed
from campaign.turns.orders import give_for_nth, terms_of
from campaign.turns.reading import panels_by_turn
from campaign.turns.seals import may_read
from campaign.turns.views.standing import standing
from factions.models import Faction
from factions.stat_cards import cards_by_unit
from ledger.api.base import read_json
from ledger.books import Books
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.parsing import parse_number
from ledger.views.submitting import Attempt, acknowledge
from playbook.refusal import Refusal, invalid
from playbook.table import ACTIVE
from playbook.words import listed


@never_cache
@sensitive_post_parameters()
@campaign_page
@merging
def orders(request: HttpRequest, books: Books, key: str, faction: str, ahead: bool = False) -> HttpResponse:
    open_battles(books)  # read first, which saves a query
    forum, own, attempt = forum_keyed(books, key), row_or_404(books, Faction, faction), Attempt()
    state = forum.state
    if not gives_orders(books, state, own):
        raise Refusal("forbidden", f"Only the players of {own} give its orders.")
    if request.method == "POST":
        attempt = Attempt("orders", request.POST)
        with attempt:
            nth = int(parse_number(request.POST.get("nth", ""), "nth"))
            give_for_nth(books, key, nth, request.POST.get("terms", ""), _given(request.POST, own))
            said = f"Your orders are with {state.host}. You can change them until the turn is published."
            messages.success(request, said)
            acknowledge(request, said)
            return redirect(request.path)
    last = forum.published[-1:]
    run = panels_by_turn(forum, last)[last[0].pk] if last else []
    context = {
        "battle": forum.battle,
        "faction": own,
        "standing": standing(books, forum.battle, state),
        "last": last[0] if last else None,
        "last_title": forum.title(last[0]) if last else "",
        "run": run,
        "forces": _forces(forum, own),
        **_form(forum, own, attempt, run, ahead=ahead),
    }
    return page(request, books, "turns/orders.html", context, attempt)


def _given(posted: QueryDict, faction: Faction) -> dict[str, Any]:
    drawing = read_json((posted.get("drawing") or "{}").encode())
    if not isinstance(drawing, dict):
        raise invalid("The drawing could not be read. Rub it out, and draw it again.", "drawing")
    return {**drawing, "faction": faction.key, "text": posted.get("text", "")}


def _form(
    forum: ForumBattle, faction: Faction, attempt: Attempt, run: list[Panel], *, ahead: bool
) -> dict[str, Any]:
    turn, hosting = forum.open_turn, forum.hosting
    owns, following = turn is not None and faction.key in turn.owners, number_of_next_turn(forum, faction)
    is_open = owns and not ahead
    nth = forum.next_nth(faction) + (owns and ahead)
    given = forum.pending.get((faction.pk, nth))
    readable = given if given and may_read(forum, given) else None
    typed = {"text": readable.text, "drawing": _drawing(readable)} if readable else {}
    return {
        "number": turn.number if turn and is_open else following,
        "is_open": is_open,
        "owns": owns,
        "following": following,
        "nth": nth,
        "merged_as": f"orders-{nth}",
        "terms": terms_of(forum),
        "sealed": hosting.sealed,
        "given": given,
        "shut": given is not None and readable is None,
        "readers": listed([*_mates(forum, faction), hosting.host_name]),
        "unread": given is not None and given.sealed and given.term != hosting.term,
        "typed": attempt.posted if attempt.refusal else typed,
        "photos": _photos(forum, run, readable) if turn else [],
        "most_marks": Orders.MOST_MARKS,
    }


def _mates(forum: ForumBattle, faction: Faction) -> list[str]:
    """Who has a seat at the Faction, by name, so that nobody reads its orders unknown to the writer."""
    user, players = forum.books.caller.user, forum.state.players.get(faction.key, {})
    return ["you", *sorted(name for pk, name in players.items() if user and pk != str(user.pk))]


def _drawing(given: Orders) -> str:
    """Spelt as the page's script spells it, so that a form which is sent twice is not taken for a rival's."""
    if not given.photo_id:
        return ""
    marks = [{"kind": each["kind"], "points": each["points"]} for each in given.marks]
    return json.dumps({"photo": given.photo_id, "marks": marks}, separators=(",", ":"))


def _photos(forum: ForumBattle, run: list[Panel], given: Orders | None) -> list[dict[str, Any]]:
    """Those that can be drawn on, the latest first: the last turn's, or else the last that the host added."""
    photos: list[Photo] = [panel.photo for panel in reversed(run) if panel.photo]
    if not photos:
        shown = visible_photos(forum.books).filter(battle=forum.battle)
        photos = list(shown.filter(panel__story__author=forum.hosting.host_id or 0).order_by("-pk")[:1])
    if given and given.photo and given.photo not in photos:
        photos.append(given.photo)
    slug = forum.books.campaign.slug
    return [
        {
            "id": each.pk,
            "src": reverse("photo", args=[slug, each.pk]),
            "width": each.width,
            "height": each.height,
        }
        for each in photos
    ]


def _forces(forum: ForumBattle, own: Faction) -> list[dict[str, Any]]:
    """Each Faction's units as rows of like ones, with their cards. The caller's come first."""
    books, called = forum.books, names(forum.books, forum.battle)
    parties = sorted(fighting(books, forum.battle), key=lambda party: party.faction != own)
    cards = cards_by_unit(books, (each.key for party in parties for each in party.fighters))
    return [
        {
            "faction": party.faction,
            "bennies": forum.battle.bennies.get(party.faction.key, 0),
            "standing": sum(each.fate == ACTIVE for each in party.fighters),
            "rows": [
                {
                    "rank": rank,
                    "standing": sum(each.fate == ACTIVE for each in rank.fighters),
                    "plights": [
                        (len(keys), plight.words(called))
                        for plight, keys in rank.plights().items()
                        if plight != rank.unharmed
                    ],
                    "cards": list(
                        dict.fromkeys(cards[each.key] for each in rank.fighters if each.key in cards)
                    ),
                }
                for rank in ranks(party.fighters)
            ],
        }
        for party in parties
    ]
