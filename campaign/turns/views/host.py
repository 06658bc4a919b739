"""The host's screen: the orders, the panels, and Publish."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from battles.hosting import Hosted, hosted
from battles.models import Story
from battles.selectors import open_battles
from battles.stories.editor import Editor
from campaign.models.turns import Turn
from campaign.turns import drafts
from campaign.turns.forum import ForumBattle, forum_keyed
from campaign.turns.publishing import mark_of, publish_draft
from campaign.turns.seals import seen
from campaign.turns.set_aside import set_aside
from campaign.turns.views.standing import standing
from factions.seating import read_factions_with_seats
from ledger.books import Books
from ledger.views.once import created_before, remember
from ledger.views.pages import campaign_page, page
from ledger.views.parsing import parse_number


@campaign_page
def host(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    read_factions_with_seats(books)
    open_battles(books)  # read first, which saves a query
    forum, posted = _hosts(books, key), request.POST
    if "publish" in posted and (turn := created_before(request, Turn.objects.all(), ["number"])):
        return redirect("turn", books.campaign.slug, key, turn.number)

    def find(held: Books) -> Story:
        return drafts.draft_of(forum if held is books else _hosts(held, key))

    def publish(held: Books, draft: Story) -> str:
        turn = publish_draft(held, key, _number(request), posted.get("seen", ""), draft)
        remember(request, turn, ["number"])
        messages.success(request, f"Turn {turn.number} is published, and everybody has been told.")
        return reverse("turn", args=[held.campaign.slug, key, turn.number])

    editor = Editor(request, books, find, publish)
    if answer := editor.take():
        return answer
    attempt = editor.attempt
    state = hosted(books, forum.battle) or Hosted()
    context = {
        "battle": forum.battle,
        "editor": editor,
        "standing": standing(books, forum.battle, state),
        "set_aside": set_aside(forum) if state.has_set_aside else [],
    }
    if forum.open_turn is None or books.campaign.archived:
        return page(request, books, "turns/host_idle.html", context, attempt)
    context |= _orders(forum, forum.open_turn)
    return page(request, books, "turns/host.html", context, attempt)


def _hosts(books: Books, key: str) -> ForumBattle:
    forum = forum_keyed(books, key)
    forum.require_host("use the host’s screen")
    return forum


def _number(request: HttpRequest) -> int:
    return int(parse_number(request.POST.get("number", ""), "number"))


def _orders(forum: ForumBattle, turn: Turn) -> dict[str, Any]:
    given = forum.orders_for(turn).values()
    ahead = (each for each in forum.pending.values() if each not in given and forum.reach_the_host(each))
    return {
        "given": [seen(forum, each) for each in given],
        "ahead": [seen(forum, each) for each in ahead],
        "seen": mark_of(forum, turn),
    }
