"""A Hero's page: his card, what he bears, his record and honours, and his saga."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.core.collection import hero_face
from factions.commands.honours import HonourFields
from factions.models import Unit
from factions.seating import may_act_for
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.history import moves_of, standing
from ledger.mentions import SAGA
from ledger.views.forms import command_form
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate
from ledger.views.submitting import submit
from playbook.refusal import Refusal


def hero_keyed(books: Books, key: str) -> Unit:
    hero = row_or_404(books, Unit, key)
    if not hero.hero:
        raise Refusal("not-found", f"{hero} is not a Hero, and so has no saga.")
    return hero


@campaign_page
def hero_page(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    hero, campaign = hero_keyed(books, key), books.campaign
    attempt = submit(request, books, "award-honour", "withdraw-honour")
    if attempt.done:
        return redirect(request.path)
    chapters, pager = paginate(request, moves_of(campaign, "hero", key, SAGA), "revision", standing(campaign))
    serves = not (hero.gone or hero.faction.retired)
    context = {
        **pager,
        "tab": "factions",
        "hero": hero,
        "face": hero_face(hero),
        "chapters": chapters,
        "mine": serves and may_act_for(books, hero.faction),
        "may_bear": serves and COMMANDS["bear-loot"].is_open(books, faction=hero.faction.key),
        "may_honour": not hero.gone and COMMANDS["award-honour"].is_open(books),
        "form": command_form(
            attempt,
            "award-honour",
            HonourFields,
            ["honour"],
            labels={"honour": "A new honour"},
            hints={"honour": "Such as “Dragon Slayer”."},
        ),
    }
    return page(request, books, "history/saga.html", context, attempt)
