"""The GM's page of every comment, newest first, with the switch that turns them off."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.feed.reading import sign
from campaign.feed.views.post import do_to_comment
from campaign.posts.comments import readable
from campaign.posts.hiding import allow_comments
from ledger.books import Books
from ledger.commands import require_gm
from ledger.views.pages import campaign_page, page
from ledger.views.pagination import paginate
from ledger.views.submitting import Attempt

SWITCHED = {"on": "Comments are on.", "off": "Comments are off. Those already written can still be read."}


@campaign_page
def all_comments(request: HttpRequest, books: Books) -> HttpResponse:
    require_gm(books, "look after the comments")
    attempt = Attempt()
    if request.method == "POST":
        with attempt:
            if said := SWITCHED.get(deed := request.POST.get("deed", "")):
                allow_comments(books, deed == "on")
            messages.success(request, said or do_to_comment(books, deed))
            return redirect(request.get_full_path())
    thread, pager = paginate(request, readable(books).select_related("story"), "id")
    sign(books, thread)
    context = {"tab": "feed", "thread": thread, "may_write": not books.campaign.archived, **pager}
    return page(request, books, "feed/all_comments.html", context, attempt)
