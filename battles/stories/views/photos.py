"""Serving a photo to those who may see it, and the GM's page for approving photos."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from battles.stories import photo_editing
from battles.stories.photos import visible_photos
from battles.stories.writing import may_write, writing
from ledger.books import Books
from ledger.commands import require_gm
from ledger.views.pages import campaign_page, page
from ledger.views.submitting import Attempt
from playbook.refusal import Refusal
from playbook.words import counted

PER_PAGE = 48


def jpeg(request: HttpRequest, books: Books, number: int, size: str) -> HttpResponse:
    """A browser may keep it, but asks each time, so a withdrawn approval holds at once."""
    photo = photo_editing.photo_numbered(books, number)
    tag = f'"{photo.pk}-{photo.added_at.timestamp()}"'
    answer = get_conditional_response(request, etag=tag)
    if answer is None:
        answer = HttpResponse(bytes(getattr(photo, size)), content_type="image/jpeg")
    answer["ETag"], answer["Cache-Control"] = tag, "private, no-cache"
    answer["X-Content-Type-Options"] = "nosniff"
    return answer


@campaign_page
@require_safe
def photo(request: HttpRequest, books: Books, number: int, size: str) -> HttpResponse:
    return jpeg(request, books, number, size)


@campaign_page
def approvals(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "approve photos")
    waiting, attempt = visible_photos(books).filter(approved=False), Attempt()
    if request.method == "POST":
        # Only those that were shown, and never one that came in since.
        numbers = [int(each) for each in request.POST.getlist("photo") if each.isdecimal() and len(each) < 18]
        try:
            with writing(books) as held:
                ticked = list(waiting.filter(pk__in=numbers[:PER_PAGE]))
                for each in ticked:
                    photo_editing.approve(held, each, True)
        except Refusal as refusal:
            attempt.refusal = refusal
        else:
            messages.success(request, f"Spectators can now see {counted(len(ticked), 'more photo')}.")
            return redirect(request.path)
    shown = Paginator(waiting.select_related("battle", "battlefield"), PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"tab": "battles", "page": shown, "may_write": may_write(books)}
    return page(request, books, "stories/approvals.html", context, attempt)
