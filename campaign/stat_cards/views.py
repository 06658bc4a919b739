"""A stat card's own page, and its editor."""

from copy import copy
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign.core.collection import card_of_figures, offer_of, uncarded_like
from campaign.development.orders import OrderPad
from campaign.development.views import asking_the_price, price_shown
from campaign.stat_cards.forms import FORM, card_form, read_card
from factions.commands.stat_cards import SetStatCardFields
from factions.models import Faction, StatCard, Unit
from factions.seating import may_act_for, require_playing
from factions.selectors import like_units
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.fields import read
from ledger.views.merging import merging
from ledger.views.once import created_before, remember
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import submit
from playbook import presets
from playbook.refusal import Refusal
from playbook.units import HERO_SIZE, HERO_VALUE

BODIES: dict[str, dict[str, Any]] = {
    "minifig": {"size": 1, "value": Decimal(1), **presets.MINIFIG._asdict()},
    "hero": {"size": HERO_SIZE, "value": HERO_VALUE, **presets.HERO._asdict()},
}


def _card_or_404(books: Books, key: str) -> StatCard:
    card = row_or_404(books, StatCard, key)
    if card.gone:
        raise Refusal("not-found", f"The {card} card was discarded.")
    return card


def _may_change(books: Books, faction: Faction) -> bool:
    return not faction.retired and COMMANDS["set-stat-card"].is_open(books, faction=faction.key)


@campaign_page
def stat_card(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    if "work_out" in request.POST:
        attempt = asking_the_price(request, books, faction := _card_or_404(books, key).faction)
        if request.headers.get("HX-Request"):
            return price_shown(request, books, faction)
    else:  # with no look-up, so that a discard that is sent twice is answered twice
        attempt = submit(request, books, "recruit", "discard-stat-card")
    if attempt.entry and attempt.entry.type == "discard-stat-card":
        return redirect("faction", books.campaign.slug, attempt.entry.given_for)
    if attempt.done:
        return redirect(request.path)
    card = _card_or_404(books, key)
    context = {
        "tab": "factions",
        "card": card,
        "faction": card.faction,
        "may_change": _may_change(books, card.faction),
        "order": offer_of(books, card)
        and OrderPad(books, card.faction, attempt).order(
            "recruit", "Recruit", fixed={"stat_card": key}, live=True
        ),
        "rows": [
            (row, may_act_for(books, row.first.faction), row.first.faction != card.faction)
            for row in like_units(books.find(Unit, gone="", stat_card_id=card.pk))
        ],
    }
    return page(request, books, "stat_cards/page.html", context, attempt)


@campaign_page
def new_card(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    """It starts from `?preset=`, as a copy of the card `?like=`, or for `?unit=` and those like it."""
    faction, units = row_or_404(books, Faction, key), list[Unit]()
    if like := request.GET.get("like"):
        original = _card_or_404(books, like)
        draft = copy(original)
        draft.pk, draft.key, draft.name, draft.faction_id = None, "", "", faction.pk
    elif wanted := request.GET.get("unit"):
        unit = row_or_404(books, Unit, wanted)
        if unit.gone or unit.faction != faction:
            raise Refusal("not-found", f"{unit} is not in the Army of {faction}.")
        units, draft = uncarded_like(books, unit), card_of_figures(unit)
        draft.notes = ""  # they stay with the units
        if unit.size == 1:
            draft.action, draft.move, draft.armor = presets.HERO if unit.hero else presets.MINIFIG
    else:
        draft = StatCard(faction=faction, **BODIES.get(request.GET.get("preset", ""), BODIES["minifig"]))
    return _editor(request, books, draft, {"units": [unit.key for unit in units]} if units else {})


@campaign_page
@merging
def edit_card(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    return _editor(request, books, _card_or_404(books, key), {"stat_card": key})


def _editor(request: HttpRequest, books: Books, card: StatCard, fixed: dict[str, Any]) -> HttpResponse:
    faction = card.faction
    require_playing(books, faction)
    if "preview" in request.POST:
        shown = _as_typed(card, request.POST)
        return (
            render(request, "stat_cards/card.html", {"card": shown, "campaign": books.campaign})
            if shown
            else HttpResponse(status=204)
        )

    # Save, Back, Save changes the card that was just made, unless it has been given another name.
    if request.method == "POST" and not card.key:
        cards = StatCard.objects.filter(faction=faction.pk, gone="")
        if made := created_before(request, cards, by=["name"]):
            fixed = fixed | {"stat_card": made.key}

    def reader(posted: QueryDict) -> tuple[str, dict[str, Any]]:
        return "set-stat-card", {"faction": faction.key, **fixed, **read_card(posted)}

    attempt = submit(request, books, **{FORM: reader})
    if attempt.entry:
        key = attempt.entry.inputs.get("stat_card") or attempt.entry.created[0]
        if not card.key:
            remember(request, StatCard.objects.get(campaign=books.campaign.pk, key=key), by=["name"])
        return redirect("stat-card", books.campaign.slug, key)
    context = {
        **card_form(attempt, card),
        "tab": "factions",
        "card": card,
        "faction": faction,
        "shown": (_as_typed(card, attempt.posted) if attempt.refusal else None) or _named(copy(card)),
        "units": len(fixed.get("units", ())),
        "bodies": BODIES,
    }
    return page(request, books, "stat_cards/editor.html", context, attempt)


def _as_typed(card: StatCard, posted: QueryDict) -> StatCard | None:
    """The card as this form would leave it, or None while the form cannot be read."""
    try:
        typed = read_card(posted)
        fields = read(SetStatCardFields, typed | {"faction": card.faction.key, "name": "Unnamed"})
    except Refusal:
        return None
    shown = copy(card)
    for name in typed.keys() - {"name"}:
        setattr(shown, name, fields[name])
    shown.name = typed["name"].strip()[:80]
    return _named(shown)


def _named(card: StatCard) -> StatCard:
    card.name = card.name or "Your unit"
    return card
