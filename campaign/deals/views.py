"""The pages on which deals are offered and answered."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.commands.base import UNDER_WAY
from campaign.deals.forms import TermsForm, add_note, counted_keys
from campaign.deals.offers import ANSWERS, CLOSED, SIDES, answer_offer, foretell, goods_offered, make_offer
from campaign.deals.reading import Shown, Status, offer_numbered, shown, visible_offers
from factions import selectors as holdings
from factions.goods import Goods, worded
from factions.models import Faction, Unit
from factions.seating import may_act_for, my_factions, require_playing
from ledger import work
from ledger.books import Books
from ledger.views.forms import PlainForm, figure_box
from ledger.views.once import form_key
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate
from ledger.views.parsing import parse_number
from ledger.views.submitting import Attempt, no_such_action, submit_command
from playbook.refusal import Refusal, invalid
from playbook.words import figure

private = cache_control(private=True, no_cache=True)


def _deals_page(
    request: HttpRequest, books: Books, name: str, context: dict[str, Any], refusal: Refusal | None = None
) -> HttpResponse:
    shared = {"tab": "factions", "under_way": books.campaign.phase in UNDER_WAY}
    return page(request, books, f"deals/{name}.html", shared | context, Attempt(refusal=refusal))


@campaign_page
@require_safe
@private
def deals(request: HttpRequest, books: Books) -> HttpResponse:
    if not books.caller.plays:
        raise Refusal("forbidden", "Offers are private. The deals that were struck are in the history.")
    offers, pager = paginate(request, visible_offers(books), "id")
    found = shown(books, offers)
    able = holdings.settled_factions(books)
    mine = [each for each in my_factions(books) if each in able]
    mine.sort(key=lambda each: each.key != request.GET.get("faction"))
    context = {
        **pager,
        "open": [(each, may_act_for(books, each.to)) for each in found if each.status == Status.OPEN],
        "closed": [(each, False) for each in found if each.status != Status.OPEN],
        "mine": mine,
        "partners": [each for each in able if [each] != mine],
    }
    return _deals_page(request, books, "deals", context)


def _send(
    request: HttpRequest, books: Books, form: PlainForm, deal: Callable[[], dict[str, Any]]
) -> HttpResponse | Refusal:
    """Offer the posted deal or, by a GM's button, strike it."""
    try:
        if "strike" in request.POST:
            submit_command(request, books, "strike-deal", deal())
            return redirect("deals", books.campaign.slug)
        offer = make_offer(books, deal() | {"note": request.POST.get("note", "")}, form_key(request))
    except Refusal as refusal:
        if refusal.field in form.fields:
            form.blame(refusal.field, refusal)
        return refusal
    messages.success(request, f"The offer was sent to {books.get(Faction, offer.to_id)}.")
    return redirect("offer", books.campaign.slug, offer.pk)


@campaign_page
@private
def new_offer(request: HttpRequest, books: Books) -> HttpResponse:
    """`?faction=` offers `?to=` a deal. `?like=` names an offer between them to begin from."""
    faction, to = (row_or_404(books, Faction, request.GET.get(name, "")) for name in ("faction", "to"))
    require_playing(books, faction)
    if to == faction:
        messages.warning(request, f"A deal takes two Factions. Pick another than {faction}.")
        return redirect("deals", books.campaign.slug)
    posted = request.POST if request.method == "POST" else None
    like = request.GET.get("like", "")
    earlier = offer_numbered(books, int(like)) if re.fullmatch("[0-9]{1,9}", like) else None
    terms = TermsForm(books, faction, to, posted, _seen_by(faction, earlier) if earlier else {})
    # Other terms take the place of those that they answer, or both could be accepted.
    answered = earlier if earlier and earlier[1:] == (to, faction, Status.OPEN) else None

    def deal() -> dict[str, Any]:
        return {"faction": faction.key, "to": to.key, **terms.terms()}

    sent = None if posted is None else _send(request, books, terms.form, deal)
    if isinstance(sent, HttpResponse):
        with suppress(Refusal):  # it was closed a moment ago
            if answered:
                answer_offer(books, answered.offer.pk, "decline")
        return sent
    context = {"faction": faction, "to": to, "terms": terms, "answered": answered}
    return _deals_page(request, books, "new_offer", context, sent)


def _seen_by(faction: Faction, earlier: Shown) -> dict[str, Any]:
    """An offer's terms, with `give` as this Faction's side."""
    sides = SIDES if earlier.faction == faction else SIDES[::-1]
    return {side: earlier.offer.terms[was] for side, was in zip(SIDES, sides, strict=True)}


@campaign_page
@private
def ransom(request: HttpRequest, books: Books, unit: str) -> HttpResponse:
    """A price for a prisoner, offered by its jailer or by its own Faction."""
    prisoner = row_or_404(books, Unit, unit)
    owner, jailer = prisoner.faction, prisoner.held_at.owner if prisoner.held_at else None
    if prisoner.gone or jailer is None or owner.retired:
        messages.warning(request, f"{prisoner} cannot be ransomed now, so no offer was sent.")
        return redirect("faction", books.campaign.slug, owner.key)
    mine = [each for each in (jailer, owner) if may_act_for(books, each)]
    if not mine:
        raise Refusal("forbidden", f"Only {jailer} and {owner} can agree on a ransom for {prisoner}.")
    faction = min(mine, key=lambda each: each.key != request.GET.get("faction"))
    to = owner if faction == jailer else jailer
    row = next(row for row in holdings.like_units(holdings.prisoners(books)) if prisoner in row.units)
    form = PlainForm(request.POST if request.method == "POST" else None)
    price = form.add("price", "The ransom, in Ü", figure_box(whole=False), required=True)
    price.initial = figure(min(prisoner.current_value, owner.budget))
    add_note(form)

    def deal() -> dict[str, Any]:
        freed = {"prisoners": counted_keys(row, request.POST.get("count", "1"), "count")}
        if not freed["prisoners"]:
            raise invalid("Pick at least one prisoner.", "count")
        paid = {"budget": parse_number(request.POST.get("price", ""), "price", "The ransom")}
        give, get = (freed, paid) if faction == jailer else (paid, freed)
        return {"faction": faction.key, "to": to.key, "give": give, "get": get}

    sent = _send(request, books, form, deal) if form.is_bound else None
    if isinstance(sent, HttpResponse):
        return sent
    context = {"row": row, "owner": owner, "jailer": jailer, "faction": faction, "to": to, "form": form}
    return _deals_page(request, books, "ransom", context | {"count": request.POST.get("count", "1")}, sent)


@campaign_page
@private
def offer(request: HttpRequest, books: Books, number: int) -> HttpResponse:
    found, attempt = offer_numbered(books, number), Attempt()
    if request.method == "POST":
        with attempt:
            if (deed := request.POST.get("do", "")) not in ANSWERS:
                raise no_such_action()
            if books.campaign.pending:
                work.catch_up(books.campaign.pk)
            messages.success(request, answer_offer(books, number, deed)[1])
            return redirect(request.path)
    pair = (found.to, found.faction) if found.status in (Status.OPEN, Status.DECLINED) else ()
    again = next((each for each in (*pair, found.faction, found.to) if may_act_for(books, each)), None)
    context = {
        **found._asdict(),
        **_terms_shown(books, found),
        "closed": CLOSED.get(found.status),
        "may_answer": may_act_for(books, found.to),
        "may_withdraw": may_act_for(books, found.faction),
        "again": None if found.faction.retired or found.to.retired else again,
        "partner": found.to if again == found.faction else found.faction,
    }
    return _deals_page(request, books, "offer", context, attempt.refusal)


def _terms_shown(books: Books, found: Shown) -> dict[str, Any]:
    """An open offer shows each thing as it is now, and what accepting would do. Any other shows what it said."""
    givers = (found.faction, found.to)
    sides = [
        {"giver": giver, "phrases": found.offer.told[side]} for side, giver in zip(SIDES, givers, strict=True)
    ]
    if found.status != Status.OPEN:
        return {"sides": sides}
    try:
        offered = goods_offered(books, found.offer)
        sides = [_itemized(books, giver, goods) for giver, goods in zip(givers, offered, strict=True)]
        return {"sides": sides, "foretold": foretell(books, found)}
    except Refusal as refusal:
        return {"sides": sides, "obstacle": refusal}


def _itemized(books: Books, giver: Faction, goods: Goods) -> dict[str, Any]:
    figures = Goods(goods.budget, goods.glory, goods.sacrifice, counters=goods.counters)
    ground = [
        (place, holdings.loot_at(books, place), len(holdings.prisoners_at(books, place)))
        for place in goods.battlefields
    ]
    rows = holdings.like_units([*goods.units, *goods.prisoners])
    return {
        "giver": giver,
        "phrases": worded(books, figures),
        "rows": rows,
        "loot": goods.loot,
        "ground": ground,
    }
