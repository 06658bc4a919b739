"""The panel editor, for a new post or for correcting one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from battles.models import Story
from battles.stories import panels, writing
from battles.stories.editor import IN_BACKGROUND, Editor
from campaign.feed.views.feed import posted_line
from campaign.feed.voices import voice_in, voices
from campaign.posts.pace import pace_post
from campaign.posts.writing import post_in_hand, posts_of, publish_post
from ledger.books import Books
from ledger.views.once import create_once, created_before
from ledger.views.pages import campaign_page, page
from playbook.refusal import Refusal


@campaign_page
def edit_post(request: HttpRequest, books: Books, number: int | None = None) -> HttpResponse:
    """The caller's draft, or the post with that number."""
    feed, posted = reverse("feed", args=[books.campaign.slug]), request.POST
    if not books.caller.plays:
        writing.check_writer(books)
    # The script changes the form's other fields as it saves, even between two sendings.
    typed = [name for name in posted if name.startswith("text.")]
    is_publishing = "publish" in posted and IN_BACKGROUND not in request.headers
    if is_publishing and (made := created_before(request, posts_of(books), typed)):
        messages.success(request, posted_line(made))
        return redirect(feed)

    def find(books: Books) -> Story:
        if number is not None and posts_of(books).filter(pk=number).exists():
            return writing.story_to_correct(books, number)
        # Whoever was correcting a post that has been removed gets their words back, for a new one.
        if number is not None and request.method != "POST":
            raise Refusal("not-found", "There is no such post; it may have been removed.")
        return post_in_hand(books)

    def publish(books: Books, draft: Story) -> str:
        def post() -> Story:
            pace_post(request, books)
            return publish_post(books, draft, **voice_in(books, posted))

        if (made := create_once(request, posts_of(books), post, typed)) != draft:
            panels.discard(draft)  # a second tap wrote it again
        messages.success(request, posted_line(made))
        return feed

    editor = Editor(request, books, find, publish, feed)
    if answer := editor.take():
        return answer
    offered = voices(books)
    voice = posted.get("voice", request.GET.get("voice", offered[0][0]))
    context = {"tab": "feed", "editor": editor, "voices": offered, "voice": voice}
    return page(request, books, "feed/edit_post.html", context, editor.attempt)
