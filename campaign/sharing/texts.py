"""A report as posts, for a forum or a chat."""

from datetime import timedelta
from itertools import islice
from uuid import uuid4

from django.http import HttpRequest
from django.urls import reverse

from battles.hosting import is_host
from battles.models import Battle
from campaign.exports.blocks import Paragraph
from campaign.exports.writers import bbcode
from campaign.exports.writers.chat_posts import DISCORD, PREVIEWS, as_posts
from campaign.models import Turn
from campaign.notices.choices import chat_of
from campaign.notices.outbox import LONGEST_POST
from campaign.notices.posting import post_whole
from campaign.sharing.reports import Report, report_of
from ledger.access.throttle import check_rate
from ledger.books import Books
from ledger.commands import check_not_archived
from ledger.ui.addresses import public_site
from playbook.refusal import Refusal
from playbook.words import counted

MOST_PARTS = 20  # on a page or in an answer; the zip has them all
MOST_IN_CHAT = 40  # panels


def forum_parts(report: Report) -> tuple[list[str], bool]:
    """Its BBCode, post by post, and whether there is more than that."""
    parts = list(islice(bbcode.parts(report.blocks()), MOST_PARTS + 1))
    return parts[:MOST_PARTS], len(parts) > MOST_PARTS


def chat_posts(report: Report, longest: int = DISCORD, bold: str = "**") -> list[str]:
    return as_posts(report.blocks(most=MOST_IN_CHAT), longest=longest, bold=bold, shown=MOST_IN_CHAT)


def may_post(books: Books, battle: Battle) -> bool:
    return (books.caller.is_gm or is_host(books, battle)) and not books.campaign.archived


def post_to_chat(request: HttpRequest, books: Books, report: Report, once: str) -> str:
    """Queue a report for the campaign's chat. A repeat of `once` posts nothing more."""
    campaign = books.campaign
    check_not_archived(books)
    if not may_post(books, report.battle):
        raise Refusal("forbidden", "Only a GM, or the battle’s host, can post it to the chat.")
    if not (chat := chat_of(campaign)):
        raise Refusal(
            "nothing-to-do", "A GM must connect a chat first, under Chat and email on the GM’s desk."
        )
    if not report.address:
        message = (
            "A chat can show a battle only once a GM has published it, on a site that is on the internet."
        )
        raise Refusal("nothing-to-do", message)
    check_rate(request, "reports posted", 5, timedelta(minutes=10), who=campaign.slug)
    posts = chat_posts(report, LONGEST_POST, bold="")
    key = f"report:{report.battle.pk}:{report.story_id}:{once or uuid4().hex}"
    post_whole(campaign, posts, key, _page_of(report))
    return f"It is on its way to {chat.service}, in {counted(len(posts), 'post')}."


def post_turn(books: Books, battle: Battle, turn: Turn, news: str) -> bool:
    """Tell the chat of a new turn, with its first pictures, if the battle is public. Says whether it did."""
    if not (site := public_site()) or not chat_of(books.campaign):
        return False
    report = report_of(books, battle.key, turn.number, site)
    if not report.address:
        return False
    title, *told = report.blocks(most=PREVIEWS - 1)
    posts = as_posts([title, Paragraph(news), *told], longest=LONGEST_POST, bold="")
    post_whole(books.campaign, posts, f"turn:{turn.pk}", _page_of(report))
    return True


def _page_of(report: Report) -> str:
    """The members' page for what it tells, by which `campaign.posts.hiding` recalls its posts."""
    place = [report.books.campaign.slug, report.battle.key]
    if report.turn:
        return reverse("turn", args=[*place, report.turn.number])
    return reverse("battle", args=place)
