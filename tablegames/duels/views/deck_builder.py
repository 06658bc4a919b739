"""The deck builder: a number of copies beside every card."""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ledger.views.merging import merging_under
from ledger.views.once import create_once
from playbook.cards.catalogue import CARDS, DECKS, PEOPLES
from playbook.cards.decks import MOST_OF_A_KIND, read_deck
from playbook.refusal import Refusal
from tablegames.duels.decks import any_deck, name_for_copy, own_deck, save_deck
from tablegames.duels.views.decks import SHELVES, summary
from tablegames.models import SavedDeck
from tablegames.pages import answer, player_page


@player_page
def new_deck(request: HttpRequest, user: User) -> HttpResponse:
    draft = SavedDeck(owner=user)
    # A form that is sent holds the whole deck, even if the one that it began from has gone.
    if request.method != "POST" and (key := request.GET.get("from")):
        start = any_deck(user, key)
        draft.name, draft.cards = name_for_copy(start), start.cards
    return _builder(request, draft)


@player_page
@merging_under(lambda _, user, key: SavedDeck.objects.filter(owner=user).order_by("pk"))
def change_deck(request: HttpRequest, user: User, key: str) -> HttpResponse:
    if key in DECKS:
        return redirect("deck", key)
    return _builder(request, own_deck(user, key))


@login_required
@require_POST
def sums(request: HttpRequest) -> HttpResponse:
    return render(request, "tablegames/duels/decks/added_up.html", _added_up(_typed(request.POST)))


def _typed(form: QueryDict) -> dict[str, Any]:
    """The typed count of each card.

    What is not a plain number stays as text, to be refused and shown again.
    """
    texts = {key: form.get(f"cards.{key}", "").strip() or "0" for key in CARDS}
    return {key: int(text) if re.fullmatch("[0-9]{1,9}", text) else text for key, text in texts.items()}


def _added_up(copies: dict[str, Any]) -> dict[str, Any]:
    try:
        return {"sums": summary(read_deck(copies))}
    except Refusal as refusal:
        return {"unreadable": refusal}


def _save(request: HttpRequest, deck: SavedDeck, fields: dict[str, Any]) -> SavedDeck:
    """Save the deck.

    Going back to a new deck's form changes the deck that it made, unless it is given another name.
    """

    decks = SavedDeck.objects.filter(owner=deck.owner)

    def create() -> SavedDeck:
        save_deck(deck, fields)
        return deck

    if deck.pk is None:
        # With no script, Back may bring a new nonce. An exact twin is never wanted.
        given = (fields["name"].strip(), read_deck(fields["cards"]))
        twin = next((each for each in decks if (each.name, each.cards) == given), None)
        deck = twin or create_once(request, decks, create, by=["name"])
    save_deck(deck, fields)
    return deck


def _builder(request: HttpRequest, saved: SavedDeck) -> HttpResponse:
    name, copies, refusal = saved.name, saved.cards, None
    if request.method == "POST":
        name, copies = request.POST.get("name", ""), _typed(request.POST)
        if "add_up" not in request.POST:
            try:
                saved = _save(request, saved, {"name": name, "cards": copies})
                messages.success(request, f"{saved} is saved.")
                return redirect(saved)
            except Refusal as error:
                refusal = error
    rows = [(card, f"cards.{key}", copies.get(key, 0)) for key, card in CARDS.items()]
    shelves = [
        {"title": title, "rows": own, "used": any(row[2] for row in own)}
        for people, title in SHELVES.items()
        if (own := [row for row in rows if row[0].people == people])
    ]
    context = _added_up(copies) | {
        "saved": saved,
        "name": name,
        "shelves": sorted(shelves, key=lambda shelf: not shelf["used"]),
        "ready": None if saved.pk or copies else PEOPLES,
        "most": MOST_OF_A_KIND,
    }
    return answer(request, "tablegames/duels/decks/builder.html", refusal, **context)
