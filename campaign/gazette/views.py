"""The gazette: a round's news as a page, with the texts to pass it on."""

import secrets
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from battles.models import Battle
from battles.stories.strips import RUN
from campaign.exports.blocks import Block, Picture, StoryBlock
from campaign.exports.writers import bbcode
from campaign.exports.writers.chat_posts import as_posts, length
from campaign.gazette import sharing
from campaign.gazette.edition import edition_of, latest_round
from campaign.maps.drawing import draw
from campaign.maps.scene import scene_of
from campaign.notices.choices import chat_of
from ledger.books import Books
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt


@campaign_page
@require_safe
def latest_gazette(request: HttpRequest, books: Books) -> HttpResponse:
    if round := latest_round(books):
        return redirect("round-gazette", books.campaign.slug, round)
    return page(request, books, "gazette/not_yet.html", {"tab": "feed"})


@campaign_page
@require_http_methods(["GET", "HEAD", "POST"])
def round_gazette(request: HttpRequest, books: Books, round: int) -> HttpResponse:
    edition, attempt = edition_of(books, round), Attempt()
    if request.method == "POST":
        with attempt:
            said = sharing.post_to_chat(request, books, edition, request.POST.get("nonce", ""))
            messages.success(request, said)
            return redirect(request.path)
    passed_on = sharing.passed_on(request, books, edition)
    may_post = books.caller.is_gm and not books.campaign.archived
    context = {
        "tab": "feed",
        "edition": edition,
        "reports": [_report(battle, *blocks) for battle, blocks in edition.reports],
        "map": draw(books, scene_of(books, round, kept=edition.kept), captioned=True),
        "bbcode": list(bbcode.parts(passed_on)),
        "posts": [(post, length(post)) for post in as_posts(passed_on)],
        "may_post": may_post,
        "chat": chat_of(books.campaign) if may_post else None,
        "nonce": secrets.token_urlsafe(9),
    }
    return page(request, books, "gazette/gazette.html", context, attempt)


def _report(battle: Battle, heading: Block, *blocks: Block) -> dict[str, Any]:
    """The opening of a battle's strip, and the blocks that follow it."""
    told = [block for block in blocks if isinstance(block, StoryBlock | Picture)]
    panels = [block.panel for block in told if block.panel]
    return {
        "battle": battle,
        "heading": heading,
        "panels": panels[:RUN],
        "onward": panels[RUN] if panels[RUN:] else None,
        "parts": [(type(block).__name__, block) for block in blocks[len(told) :]],
    }
