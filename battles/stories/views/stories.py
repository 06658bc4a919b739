"""The page on which a member tells of a battle, and on which any of its stories or turns is corrected."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from battles.models import Story, StoryKind
from battles.selectors import battle_keyed
from battles.stories import writing
from battles.stories.editor import Editor
from ledger.books import Books
from ledger.views.pages import campaign_page, page


@campaign_page
def story(request: HttpRequest, books: Books, key: str, number: int | None = None) -> HttpResponse:
    """The caller's own story, or the one with that number."""
    battle = battle_keyed(books, key)
    back = reverse("battle", args=[books.campaign.slug, key])
    if not books.caller.plays:
        writing.check_writer(books)

    def find(books: Books) -> Story:
        told = Story.everything.filter(battle=battle).exclude(published_at=None)
        if number is not None and told.filter(pk=number).exists():
            return writing.story_to_correct(books, number)
        # Whoever was correcting a story that has been removed gets their words back, for one of their own.
        if number is not None and request.method != "POST":
            raise writing.no_such_story()
        return writing.story_in_hand(books, battle)

    def publish(books: Books, draft: Story) -> str:
        writing.publish_account(books, battle_keyed(books, key), draft)
        messages.success(request, "Published. Spectators see its photos once a GM has approved them.")
        return f"{back}#report"

    editor = Editor(request, books, find, publish, f"{back}#report")
    if answer := editor.take():
        return answer
    told = editor.story
    context = {
        "tab": "battles",
        "battle": battle,
        "back": back,
        "editor": editor,
        "is_own": told.kind == StoryKind.ACCOUNT and told.author == books.caller.user,
        "follows": told.pk and told.is_draft and writing.own_story(books, battle),
    }
    return page(request, books, "stories/story.html", context, editor.attempt)
