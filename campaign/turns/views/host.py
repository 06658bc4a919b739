"""The host's screen: the orders, the tracker, the dice, the panels, and Publish."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from battles.models import Battle, Story
from battles.selectors import open_battles
from battles.stories.editor import Editor
from battles.tracker.taps import command_for
from battles.tracker.views import DEEDS, back_to_the_table, give_tap, tracker_parts
from campaign.models.turns import Hosting, Turn
from campaign.turns import drafts
from campaign.turns.forum import ForumBattle, changing, forum_keyed
from campaign.turns.publishing import mark_of, publish_draft
from campaign.turns.seals import seen
from campaign.turns.set_aside import set_aside
from campaign.turns.views.standing import standing
from ledger.books import Books
from ledger.views.once import create_once, created_before, remember
from ledger.views.pages import campaign_page, page
from ledger.views.parsing import parse_number
from ledger.views.submitting import Attempt, acknowledge, submit
from playbook.refusal import Refusal


@never_cache
@campaign_page
def host(request: HttpRequest, books: Books, key: str) -> HttpResponse:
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
    if "command" in posted and (attempt := _act(request, books, key)).refusal is None:
        return back_to_the_table(request)
    state = forum.state
    context = {
        "battle": forum.battle,
        "editor": editor,
        "standing": standing(books, forum.battle, state),
        "set_aside": set_aside(forum) if state.has_set_aside else [],
    }
    if forum.open_turn is None or books.campaign.archived:
        return page(request, books, "turns/host_idle.html", context, attempt)
    context |= _orders(forum, forum.open_turn) | _table(request, forum)
    return page(request, books, "turns/host.html", context, attempt)


def _hosts(books: Books, key: str) -> ForumBattle:
    forum = forum_keyed(books, key)
    forum.require_host("use the host’s screen")
    return forum


def _number(request: HttpRequest) -> int:
    return int(parse_number(request.POST.get("number", ""), "number"))


def _act(request: HttpRequest, books: Books, key: str) -> Attempt:
    """Casualties go into the draft. Bennies, concessions and changes of side are commands, as on the tracker."""
    name = request.POST["command"]
    if name not in ("tap", "locals", "clear"):
        return submit(request, books, *DEEDS)
    if "benny" in request.POST:
        return give_tap(request, books, key)[0]
    try:
        create_once(request, Hosting.objects.all(), lambda: _draft_tap(request, books, key))
    except Refusal as refusal:
        return Attempt(name, request.POST, refusal=refusal)
    acknowledge(request, "That is in your draft.")
    return Attempt()


def _draft_tap(request: HttpRequest, books: Books, key: str) -> Hosting:
    with changing(books) as held:
        forum = _hosts(held, key)
        turn = forum.require_open_turn()
        # A tap may have waited on a phone. The form for the locals' losses says how they stood instead.
        if "number" in request.POST and _number(request) != turn.number:
            raise Refusal(
                "already-done", f"That was for turn {_number(request)}, and it is turn {turn.number} now."
            )
        if request.POST["command"] == "clear":
            drafts.keep_losses(forum, {"casualties": []})
        else:
            drafted = drafts.as_drafted(forum)[0]
            _, losses = command_for(drafted, drafted.get(Battle, forum.battle.pk), request.POST)
            drafts.add_losses(forum, losses)
    return forum.hosting


def _orders(forum: ForumBattle, turn: Turn) -> dict[str, Any]:
    given = forum.orders_for(turn).values()
    ahead = (each for each in forum.pending.values() if each not in given and forum.reach_the_host(each))
    return {
        "given": [seen(forum, each) for each in given],
        "ahead": [seen(forum, each) for each in ahead],
        "seen": mark_of(forum, turn),
    }


def _table(request: HttpRequest, forum: ForumBattle) -> dict[str, Any]:
    """The tracker, as the draft's casualties would leave it."""
    try:
        (books, told), fault = drafts.as_drafted(forum), None
    except Refusal as refusal:
        books, told, fault = forum.books, "", refusal
    tracker = tracker_parts(request, books, books.get(Battle, forum.battle.pk))
    return tracker | {"losses": told, "fault": fault}
