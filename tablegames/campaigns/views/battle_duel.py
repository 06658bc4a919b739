"""E1: the terms of a battle's duel, and the form that proposes it or agrees to it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles.selectors import battle_keyed
from ledger.accounts import user_of
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.cards.campaign import SIDES
from playbook.refusal import Refusal, invalid
from tablegames.campaigns import duel_proposals
from tablegames.campaigns.duel_hooks import standing
from tablegames.campaigns.duel_terms import leads_of, proposal_of
from tablegames.duels.decks import deck_choices, deck_named


@campaign_page
def battle_duel(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    battle, attempt, user = battle_keyed(books, key), Attempt(), user_of(request)
    if request.method == "POST":
        with attempt:
            return _posted(request, books, key)
    proposal = proposal_of(books, battle)
    context: dict[str, Any] = {"battle": battle, "typed": request.POST}
    if proposal and proposal.duel:
        context["shown"] = shown = standing(books, battle, proposal)
        if shown["plays"] and "deck" in request.POST:  # a second tap
            return redirect(proposal.duel)
    else:
        try:
            mine, leads = duel_proposals.my_leads(books, battle), leads_of(books, battle)
            context |= {"mine": mine, "leads": list(leads.values()), "decks": deck_choices(user)}
            context["by_lot"] = not any(lead.first for lead in leads.values())
            if proposal:
                context |= {"proposer": leads[proposal.side], "asked": leads[proposal.sides[1]]}
                context["answers"] = duel_proposals.answers(books, proposal, mine)
                context["my_deck"] = proposal.deck["name"] if proposal.proposer == user else ""
        except Refusal as refusal:
            context["hindrance"] = refusal
    return page(request, books, "tablegames/campaigns/duel.html", context, attempt)


def _posted(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    if "drop" in request.POST:
        duel_proposals.drop(books, key)
        messages.info(request, "The duel is off.")
        return redirect("battle", books.campaign.slug, key)
    if (side := request.POST.get("side")) not in (None, *SIDES):
        raise invalid("The side is attacker or defender.", "side")
    proposal = duel_proposals.offer(books, key, deck_named(user_of(request), request.POST.get("deck")), side)
    return redirect(proposal.duel or request.path)
