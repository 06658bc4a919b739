"""Decks and cards to look at, print or delete."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from playbook.cards.catalogue import CARDS, DECKS, PEOPLES
from playbook.cards.decks import DECK_SIZE, advice, as_list, by_rank, people_of, problems
from tablegames.duels.decks import any_deck, decks_of, own_deck
from tablegames.pages import player_page

SHELVES = PEOPLES | {"": "Ideas of no people"}
FANNED = 3


def summary(copies: Mapping[str, int]) -> dict[str, Any]:
    ranks = by_rank(copies)
    held = [(card, copies[key]) for key, card in CARDS.items() if copies.get(key)]
    return {
        "held": held,
        "size": sum(copies.values()),
        "full": DECK_SIZE,
        "ranks": [(rank, ranks[rank]) for rank in (1, 2, 3)],
        "ideas": ranks[0],
        "people": PEOPLES.get(people_of(copies), ""),
        "problems": problems(copies),
        "advice": advice(copies),
        "fan": sorted((card for card, _ in held), key=lambda card: -card.rank)[:FANNED][::-1],
    }


@player_page
def my_decks(request: HttpRequest, user: User) -> HttpResponse:
    decks = [(each, summary(each.cards)) for each in decks_of(user)]
    context = {
        "own": [pair for pair in decks if pair[0].own],
        "ready": [pair for pair in decks if not pair[0].own],
    }
    return render(request, "tablegames/duels/decks/list.html", context)


@player_page
def deck(request: HttpRequest, user: User, key: str) -> HttpResponse:
    shown = any_deck(user, key)
    context = {"deck": shown, "sums": summary(shown.cards), "listed": as_list(shown.cards)}
    return render(request, "tablegames/duels/decks/deck.html", context)


@player_page
def print_deck(request: HttpRequest, user: User, key: str) -> HttpResponse:
    shown = any_deck(user, key)
    cards = [card for each, card in CARDS.items() for _ in range(shown.cards.get(each, 0))]
    context = {"deck": shown, "cards": cards, "heading": f"{shown.name}: cards to cut out"}
    return render(request, "tablegames/duels/decks/print.html", context)


@player_page
def delete_deck(request: HttpRequest, user: User, key: str) -> HttpResponse:
    if key in DECKS:
        raise Http404("A ready-made deck cannot be deleted.")
    saved = own_deck(user, key)
    if request.method != "POST":
        return render(request, "tablegames/duels/decks/delete.html", {"deck": saved})
    saved.delete()
    messages.success(request, f"{saved} is deleted.")
    return redirect("decks")


@login_required
def gallery(request: HttpRequest) -> HttpResponse:
    shelves = [
        (people or "ideas", title, [card for card in CARDS.values() if card.people == people])
        for people, title in SHELVES.items()
    ]
    return render(request, "tablegames/duels/decks/gallery.html", {"shelves": shelves, "count": len(CARDS)})
