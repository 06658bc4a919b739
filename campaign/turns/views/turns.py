"""One turn, with its orders and panels: a published one, the open one, or one that was set aside."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.turns.forum import forum_keyed
from campaign.turns.reading import told
from campaign.turns.set_aside import reuse, turn_set_aside
from campaign.turns.views.standing import standing
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal


@never_cache
@campaign_page
@require_safe
def turn(request: HttpRequest, books: Books, key: str, number: int) -> HttpResponse:
    forum = forum_keyed(books, key)
    if not 1 <= number <= len(forum.turns):
        raise Refusal("not-found", "This battle has no such turn; reopening its muster sets the turns aside.")
    context = {
        "battle": forum.battle,
        "told": told(forum, [forum.turns[number - 1]])[0],
        "earlier": number - 1,
        "later": number + 1 if number < len(forum.turns) else 0,
        "standing": standing(books, forum.battle, forum.state),
    }
    return page(request, books, "turns/turn.html", context)


@never_cache
@campaign_page
def set_aside(request: HttpRequest, books: Books, key: str, pk: int) -> HttpResponse:
    forum, attempt = forum_keyed(books, key), Attempt()
    found = turn_set_aside(forum, pk)
    if request.method == "POST":
        with attempt:
            reuse(books, key, pk)
            messages.success(request, f"The panels of the old turn {found.number} are in your draft.")
            return redirect("host", books.campaign.slug, key)
    context = {"battle": forum.battle, "told": told(forum, [found])[0]}
    return page(request, books, "turns/set_aside.html", context, attempt)
