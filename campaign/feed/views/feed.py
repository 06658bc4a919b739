"""Story: the feed, under the box for a quick post."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import Truncator

from battles.models import Panel, Story
from battles.stories import panels
from battles.stories.writing import may_write, writing
from campaign.feed.reading import Item, feed_from
from campaign.feed.voices import voice_in, voices
from campaign.gazette.edition import latest_round
from campaign.posts.pace import pace_post
from campaign.posts.writing import post_in_hand, posts_of, write_post
from factions.seating import my_factions
from ledger.books import Books
from ledger.commands import require_gm
from ledger.fields import LONGEST_TEXT, Fields, Text, read
from ledger.views.once import create_once
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, acknowledge

LONGEST_SHOWN = 600  # characters of one panel, before "Read on"


class QuickFields(Fields):
    text = Text()


@campaign_page
def feed(request: HttpRequest, books: Books) -> HttpResponse:
    attempt = Attempt(posted=request.POST)
    if request.method == "POST":
        with attempt:
            return _take(request, books)
    start, hidden = request.GET.get("from", ""), "hidden" in request.GET
    if hidden:
        require_gm(books, "list what is hidden")
    found, offered = feed_from(books, start, hidden=hidden), voices(books)
    _abridge(found.items)
    context = {
        "feed": found,
        "start": start,
        "hidden": hidden,
        "edition": None if start else latest_round(books),
        "may_write": may_write(books),
        "voices": offered,
        "voice": request.POST.get("voice", offered[0][0]),
        "speaker": None if books.caller.is_gm else next(iter(my_factions(books)), None),
        "typed": request.POST.get("text", ""),
        "longest": LONGEST_TEXT,
    }
    return page(request, books, "feed/feed.html", context, attempt)


def _take(request: HttpRequest, books: Books) -> HttpResponse:
    """Post what was typed; or take it along to the editor, for photos."""
    posted, slug = request.POST, books.campaign.slug
    with writing(books) as held:
        text = read(QuickFields, {"text": posted.get("text", "")})["text"]
        if "photos" in posted:
            _keep_in_draft(held, text)
            acknowledge(request, "Your words are in your draft, ready for photos.")
            query = urlencode({"voice": posted.get("voice", "")})
            return redirect(f"{reverse('new-post', args=[slug])}?{query}")

        def post() -> Story:
            pace_post(request, held)
            return write_post(held, text, **voice_in(held, posted))

        said = posted_line(create_once(request, posts_of(held), post))
    messages.success(request, said)
    acknowledge(request, said)
    return redirect("feed", slug)


def posted_line(story: Story) -> str:
    return "Announced and pinned. Everybody has been told." if story.pinned else "Posted."


def _keep_in_draft(books: Books, text: str) -> None:
    draft = post_in_hand(books)
    stored = panels.stored_panels(draft)
    if text and text not in (each.text for each in stored):
        panels.store_panels(books, draft, [*stored, Panel(text=text)])


def _abridge(items: Iterable[Item]) -> None:
    for item in items:
        for panel in (each for each in item.panels if len(each.text) > LONGEST_SHOWN):
            panel.text, item.more = Truncator(panel.text).chars(LONGEST_SHOWN), True
