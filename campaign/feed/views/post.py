"""One story with its comments: as a page, or just the comments, for the feed or a battle's page to hold."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_vary_headers

from battles.models import Comment
from battles.stories.writing import may_edit, may_write, writing
from campaign.feed.reading import item_of, sign
from campaign.posts import comments
from campaign.posts.hiding import hide_story, published_story
from campaign.posts.pace import pace_comment
from campaign.posts.writing import set_pinned
from ledger.books import Books
from ledger.fields import read
from ledger.views.once import create_once
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt, no_such_action
from playbook.refusal import invalid

STORY_DEEDS = {
    "hide": "Hidden. Only its writer and the GMs can see it now.",
    "show": "Everybody can see it again.",
    "pin": "Pinned to the top of the feed.",
    "unpin": "Unpinned.",
}


@campaign_page
def post(request: HttpRequest, books: Books, number: int) -> HttpResponse:
    in_place, attempt, said = "HX-Request" in request.headers, Attempt(posted=request.POST), ""
    if request.method == "POST":
        with attempt:
            said = _take(request, books, number)
            if not in_place:
                messages.success(request, said)
                return redirect(request.path)
    story = published_story(books, number)
    thread = list(comments.readable(books).filter(story=story).order_by("-pk")[: Comment.MOST])[::-1]
    sign(books, thread)
    context = {
        "tab": "feed",
        "story": story,
        "thread": thread,
        "said": said,
        "typed": request.POST.get("text", "") if attempt.refusal or "deed" in request.POST else "",
        "longest": Comment.LONGEST,
        "may_write": may_write(books),
        "may_comment": comments.may_comment(books, story),
    }
    if in_place:
        answer = page(request, books, "feed/thread_in_place.html", context, attempt)
    else:
        context |= {
            "item": item_of(books, story),
            "may_edit": may_write(books) and may_edit(books, story.author_id),
        }
        answer = page(request, books, "feed/post.html", context, attempt)
    patch_vary_headers(answer, ["HX-Request"])
    return answer


def _take(request: HttpRequest, books: Books, number: int) -> str:
    """Do what was posted, and say so."""
    deed = request.POST.get("deed")
    if deed in ("hide", "show"):
        hide_story(books, number, deed == "hide")
    elif deed in ("pin", "unpin"):
        with writing(books) as held:
            set_pinned(held, published_story(held, number), deed == "pin")
    elif deed:
        return do_to_comment(books, deed)
    else:
        return _comment(request, books, number)
    return STORY_DEEDS[deed]


def do_to_comment(books: Books, deed: str) -> str:
    """`deed` is such as "hide.12"."""
    what, _, number = deed.partition(".")
    if what not in ("hide", "show", "remove") or not (number.isdecimal() and len(number) < 18):
        raise no_such_action()
    if what == "remove":
        comments.remove_comment(books, int(number))
        return "The comment was removed."
    comments.hide_comment(books, int(number), what == "hide")
    return STORY_DEEDS[what]


def _comment(request: HttpRequest, books: Books, number: int) -> str:
    with writing(books) as held:
        if not (text := request.POST.get("text", "").strip()):
            raise invalid("Write something first.", "text")
        given = read(comments.CommentFields, {"text": text})

        def add() -> Comment:
            pace_comment(request, held)
            return comments.add_comment(held, number, given["text"])

        create_once(request, Comment.everything.all(), add)
    return "Your comment is up."
