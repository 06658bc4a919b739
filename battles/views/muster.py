"""The force picker. One form holds the pick and the Heroes' buttons, so that none of them loses it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from battles.commands.base import in_battle
from battles.display.recruiting import hero_offer
from battles.display.sums import sums_of
from battles.forces import usable_loot
from battles.forms.muster import GARRISON, MUSTER_ROWS, SENT, MusterForm
from battles.models import Battle, BattlePhase, Party
from battles.second_muster import why_not_again
from battles.selectors import open_battles
from factions.drawn_rows import DrawnRows, merging_rows
from factions.models import Faction
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.views.merging import draw_as_typed
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt, submit
from playbook.refusal import Refusal, objection

MOST_FIGURES = 40  # drawn for one row; its count goes further


@campaign_page
def muster(request: HttpRequest, books: Books, key: str, faction: str, again: bool = False) -> HttpResponse:
    """The muster page.

    Mustering `again` (D7) has its own address, so that a late muster form is never taken for it.
    """

    def form(each: HttpRequest) -> Any:
        return _muster(each, books, key=key, faction=faction, again=again)

    if "picked" in request.GET:
        draw_as_typed(request, form)
    answer: HttpResponse = form(request)
    return answer


@merging_rows(MUSTER_ROWS)
def _muster(request: HttpRequest, books: Books, key: str, faction: str, again: bool) -> HttpResponse:
    open_battles(books)  # read first, which saves a query
    battle, mustering = row_or_404(books, Battle, key), row_or_404(books, Faction, faction)
    hosts = again and COMMANDS["counter-muster"].is_open(books, battle=key, faction=faction)
    if not (hosts or may_act_for(books, mustering)):
        raise Refusal("forbidden", f"You do not play {mustering}, so you cannot pick that force.")
    back, live = reverse("battle", args=[books.campaign.slug, key]), "HX-Request" in request.headers
    try:
        pick = MusterForm(books, battle, _party_to_pick_for(books, battle, mustering, again))
    except Refusal as refusal:
        messages.warning(request, refusal.message)
        return HttpResponseClientRedirect(back) if live else redirect(back)

    drawn = pick.drawn(request.POST if request.method == "POST" else request.GET)
    typed = drawn.posted
    wish, attempt = _wish(request.POST), Attempt()
    if wish in ("muster", "hero"):
        attempt = submit(request, books, muster=lambda _: _command(pick, drawn, wish))
        if attempt.entry:
            kept = _with_hero(typed, attempt.entry.created or typed.getlist("revive"), pick)
            return redirect(back if wish == "muster" else f"{request.path}?{kept}")

    unread = _fill(pick, drawn, wish)
    context = {"battle": battle, "faction": mustering, "unread": unread, "sums": sums_of(books, pick)}
    if live:
        return page(request, books, "battles/parts/sums.html", context)
    context |= _form(books, pick, drawn, typed if unread else QueryDict())
    return page(request, books, "battles/muster.html", context | {"again": again}, attempt)


def _party_to_pick_for(books: Books, battle: Battle, faction: Faction, again: bool) -> Party:
    if again and battle.phase != BattlePhase.DEPLOYMENT:
        raise Refusal("wrong-phase", "A Faction can muster again only between the tactical roll and combat.")
    if not again and battle.phase != BattlePhase.MUSTER:
        raise Refusal("wrong-phase", f"The muster for {battle.mention} is over, so no force can change.")
    party = in_battle(books, battle, faction)
    if again and (refusal := why_not_again(books, battle, party)):
        raise refusal
    return party


def _wish(posted: QueryDict) -> str:
    """Which button was pressed. The Enter key introduces a Hero if one is named, and never musters."""
    wish = posted.get("do") or ("muster" if posted else "")
    return "hero" if "revive" in posted or (wish == "enter" and posted.get("name")) else wish


def _command(pick: MusterForm, drawn: DrawnRows, wish: str) -> tuple[str, dict[str, Any]]:
    posted = drawn.posted
    party = {"battle": pick.battle.key, "faction": pick.party.faction.key}
    if "revive" in posted:
        return "revive-hero", {**party, "unit": posted["revive"]}
    if wish == "hero":
        return "introduce-hero", {**party, "name": posted.get("name", "")}
    pick.as_typed(drawn)
    return pick.command, pick.fields


def _with_hero(typed: QueryDict, heroes: list[str], pick: MusterForm) -> str:
    """The pick as an address, with the Hero who has just arrived in it."""
    kept = QueryDict("picked=1", mutable=True)
    for name, values in typed.lists():
        if name == "loot_in_use" or (name.startswith((f"{GARRISON}.", f"{SENT}.")) and values != ["0"]):
            kept.setlist(name, values)
    prisoners = [row.like.first.key for row in pick.rows if row.like.first.held_at_id]
    for key in heroes:
        if key not in prisoners:
            kept[f"{SENT}.{key}"] = "1"
    return kept.urlencode()


def _fill(pick: MusterForm, drawn: DrawnRows, wish: str) -> Refusal | None:
    """Set the counts, and say why if what was typed cannot be read."""
    typed = drawn.posted
    if wish == "fit":
        pick.all_that_fit()
        pick.loot = typed.getlist("loot_in_use")
    elif not wish and "picked" not in typed:
        pick.as_mustered()
    elif wish != "clear":
        return objection(pick.as_typed, drawn)
    return None


def _form(books: Books, pick: MusterForm, drawn: DrawnRows, unread: QueryDict) -> dict[str, Any]:
    steppers = {
        place: [
            {
                "like": row.like,
                "name": row.field_for(place),
                "value": unread.get(row.field_for(place), row.counts[place]),
                "figures": [each < row.counts[place] for each in range(min(row.like.count, MOST_FIGURES))],
            }
            for row in pick.rows
            if place not in row.barred
        ]
        for place in pick.places
    }
    loot = usable_loot(books, pick.battle) if pick.defends else {}
    unless = {
        item.key: f", if {item.bearer} stays home" for row in pick.rows for item in row.like.first.bears
    }
    return {
        "pick": pick,
        "steppers": steppers,
        "barred": [
            (row.like, {refusal.message: refusal.rule for refusal in row.barred.values()})
            for row in pick.rows
            if row.barred
        ],
        "loot": [
            (key, name + unless.get(key, ""), value, key in pick.loot) for key, (name, value) in loot.items()
        ],
        "offer": hero_offer(books, pick.party.faction)
        if pick.battle.escapade and pick.command == "muster"
        else None,
        "hero_name": drawn.posted.get("name", ""),
        "drawn": drawn,
    }
