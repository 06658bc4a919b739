"""Sharing an edition on a forum, or in the campaign's chat."""

from datetime import timedelta
from uuid import uuid4

from django.http import HttpRequest
from django.urls import reverse

from campaign.exports.blocks import Block
from campaign.exports.outside import for_outside, public_addresses
from campaign.exports.writers.chat_posts import as_posts
from campaign.gazette.edition import Edition
from campaign.notices.choices import chat_of
from campaign.notices.outbox import LONGEST_POST
from campaign.notices.posting import post_whole
from ledger.access.throttle import check_rate
from ledger.books import Books
from ledger.commands import check_not_archived, require_gm
from ledger.ui.addresses import public_site
from playbook.refusal import Refusal, invalid
from playbook.words import counted

MOST_POSTS = 20


def passed_on(request: HttpRequest, books: Books, edition: Edition) -> list[Block]:
    """The edition's blocks, in which each published battle has its link and its pictures."""
    return list(for_outside(edition.to_pass_on(), public_addresses(books.campaign, public_site(request))))


def post_to_chat(request: HttpRequest, books: Books, edition: Edition, nonce: str) -> str:
    """Queue an edition for the campaign's chat.

    A form that is sent twice posts once. The chat may not be Discord, so nothing is bold.
    """
    campaign = books.campaign
    require_gm(books, "post the gazette")
    check_not_archived(books)
    if not (chat := chat_of(campaign)):
        raise Refusal("nothing-to-do", "Connect a chat first, under Chat and email on the GM’s desk.")
    posts = as_posts(passed_on(request, books, edition), longest=LONGEST_POST, bold="")
    if len(posts) > MOST_POSTS:
        message = f"This gazette needs {len(posts)} posts, and at most {MOST_POSTS} are sent at once."
        raise invalid(f"{message} Copy those that you want instead.")
    check_rate(request, "gazettes posted", 5, timedelta(minutes=10), who=campaign.slug)
    link = reverse("round-gazette", args=[campaign.slug, edition.round])
    post_whole(campaign, posts, f"gazette:{edition.round}:{nonce or uuid4().hex}", link)
    return f"The gazette is on its way to {chat.service}, in {counted(len(posts), 'post')}."
