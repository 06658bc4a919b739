"""A battle's lasting page, from its muster to its story."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from battles import resolvers, selectors
from battles.display.briefing import briefing
from battles.display.lineup import lineup, stakes
from battles.display.roll_call import roll_call
from battles.hosting import is_host
from battles.models import Battle, BattlePhase, StoryKind
from battles.stories import writing
from battles.stories.photo_editing import layout_of
from battles.stories.read_ahead import read_open_round
from battles.stories.strips import run_of
from ledger.books import Books
from ledger.views.merging import merging
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import submit
from playbook.words import listed

MUSTER = ("choose-side", "approve-ally", "introduce-hero", "revive-hero", "set-locals", "close-muster")
DEPLOYMENT = ("roll-tactics", "begin-combat", "reopen-muster")


@campaign_page
@merging
def battle(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    read_open_round(books)
    battle, slug = row_or_404(books, Battle, key), books.campaign.slug
    if battle.phase == BattlePhase.CALLED_OFF:
        messages.info(request, f"The {battle.title} was called off.")
        return redirect("campaign", slug)
    attempt = submit(request, books, *MUSTER, *DEPLOYMENT, "call-off", "date-battle")
    if attempt.entry:
        if attempt.entry.type == "call-off":
            return redirect("campaign", slug)
        return redirect("combat" if attempt.entry.type == "begin-combat" else "battle", slug, key)

    context: dict[str, Any] = {"battle": battle, "lineup": lineup(books, battle)}
    if battle.phase != BattlePhase.MUSTER:
        context |= _next_step(books, battle) | _story(books, battle)
    context["panels"] = panels = resolvers.panels(books, battle)
    context["fought_elsewhere"] = any(panel.under_way for panel in panels)
    if not battle.settled:
        context["stakes"] = stakes(books, battle)
    if battle.phase == BattlePhase.MUSTER:
        context["muster"] = roll_call(books, battle, attempt)
    elif battle.phase in (BattlePhase.DEPLOYMENT, BattlePhase.COMBAT) and not battle.owes_bennies:
        context["briefing"] = briefing(books, battle, attempt, context["layout"])
    return page(request, books, "battles/battle.html", context, attempt)


def _story(books: Books, battle: Battle) -> dict[str, Any]:
    strip, user = run_of(books, battle), books.caller.user
    accounts = (panel.story for panel in strip.panels if panel.story.kind == StoryKind.ACCOUNT)
    return {
        "strip": strip,
        "layout": layout_of(books, battle),
        "may_write": writing.may_write(books),
        "has_told": user is not None and any(story.author_id == user.pk for story in accounts),
    }


def _next_step(books: Books, battle: Battle) -> dict[str, Any]:
    """Whether the caller sits at this table and as whom, and who is awaited. A GM acts in no Faction's name."""
    if not battle.is_open:
        return {}
    mine = selectors.mine_at_table(books, battle)
    awaited = selectors.awaited(books, battle)
    return {
        "at_table": bool(mine) or (is_host(books, battle) and not books.campaign.archived),
        "acting": mine[0] if mine and not books.caller.is_gm else None,
        "awaited": listed(faction.name for faction in awaited) if awaited else "",
        "my_move": any(faction in mine for faction in awaited),
    }
