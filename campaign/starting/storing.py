"""Making a campaign with a whole club in it, or making nothing."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from battles.models import Panel
from campaign.core.saved_rules import chosen_settings, open_as_chosen
from campaign.posts.writing import posts_of, write_post
from ledger import gateway
from ledger.access.caller import Caller, admit
from ledger.books import Books
from ledger.fields import Fields, Text
from ledger.models import Campaign, Role

STORY_TITLE = "The story so far"


class StoryFields(Fields):
    story = Text(default="", help_text="The story so far, which goes in as a post.")


def books_to_be(user: User, opening: Mapping[str, Any]) -> Books:
    """Books on a campaign that is not stored, to rehearse in. No row has its id."""
    return Books(Campaign(pk=-1, settings=chosen_settings(user, opening)), Caller(user, Role.GM))


@transaction.atomic
def open_with_club(
    user: User, opening: Mapping[str, Any], club: Mapping[str, Any], story: str = ""
) -> Campaign:
    """`opening` is the values of `NewCampaignFields`, and `club` the fields of `move-in`."""
    books = Books(*admit(user, open_as_chosen(user, opening).slug))
    entry = gateway.run_as(books.campaign, books.caller, "move-in", club)
    post_story(books, story)
    return entry.campaign


def post_story(books: Books, text: str) -> None:
    """A post outlasts undo, so a club that moves in again may have told its story already."""
    if text:
        with gateway.locked(books.campaign.pk, books.caller) as held:
            told = posts_of(held).filter(title=STORY_TITLE)
            if not Panel.objects.filter(story__in=told, text=text).exists():
                write_post(held, text, title=STORY_TITLE)
