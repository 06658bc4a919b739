"""The page on which stories and photos of an undone battle are attached to another, or removed."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from battles.selectors import all_battles, battle_keyed
from battles.stories.photo_editing import Pictured
from battles.stories.unattached import (
    attach,
    attachable_stories,
    counted_out,
    picked,
    remove,
    unattached_photos,
)
from battles.stories.writing import may_write, writing
from factions.models import Battlefield
from ledger.books import Books
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal, invalid

MOST_SHOWN = 48


@campaign_page
def unattached(request: HttpRequest, books: Books) -> HttpResponse:
    if not books.caller.plays:
        raise Refusal("forbidden", "Only their authors and the GM see the stories of an undone battle.")
    posted, attempt = request.POST, Attempt()
    if request.method == "POST":
        with attempt:
            with writing(books) as held:
                said = _act(held, posted)
            messages.success(request, said)
            return redirect(request.path)
    counted = attachable_stories(books).annotate(photos=Count("panels__photo"))
    stories = list(counted.select_related("battle").prefetch_related("panels").reverse()[: MOST_SHOWN + 1])
    photos = list(
        unattached_photos(books).select_related("battle", "battlefield").reverse()[: MOST_SHOWN + 1]
    )
    fought = all_battles(books)
    context = {
        "tab": "battles",
        "stories": stories[:MOST_SHOWN],
        "photos": photos[:MOST_SHOWN],
        "more": max(len(stories), len(photos)) > MOST_SHOWN,
        "battles": fought.only("key", "kind", "place", "round").order_by("-number"),
        "battlefields": books.find(Battlefield) if photos else [],
        "ticked_stories": _ticked(posted, "story"),
        "ticked_photos": _ticked(posted, "photo"),
        "to": posted.get("to", ""),
        "may_write": may_write(books),
    }
    return page(request, books, "stories/unattached.html", context, attempt)


def _act(books: Books, posted: QueryDict) -> str:
    stories, photos = picked(books, _ticked(posted, "story"), _ticked(posted, "photo"))
    told = counted_out(stories, photos)
    if "remove" in posted:
        remove(stories, photos)
        return f"Removed {told}."
    to = _chosen(books, posted.get("to", ""))
    attach(books, to, stories, photos)
    return f"Attached {told} to {to}."


def _ticked(posted: QueryDict, name: str) -> set[int]:
    return {int(each) for each in posted.getlist(name)[:MOST_SHOWN] if each.isdecimal() and len(each) < 18}


def _chosen(books: Books, choice: str) -> Pictured:
    kind, _, key = choice.replace("\0", "").partition(":")
    if not key:
        raise invalid("Pick the battle to attach them to.", "to")
    try:
        return battle_keyed(books, key) if kind == "battle" else row_or_404(books, Battlefield, key)
    except Refusal as refusal:
        raise invalid(refusal.message, "to") from None
