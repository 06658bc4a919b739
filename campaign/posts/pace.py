"""How fast one member may post and comment. Call these under the campaign's lock: a refusal then counts nothing."""

from datetime import timedelta

from django.http import HttpRequest

from ledger.access.throttle import check_rate
from ledger.books import Books

POSTS, COMMENTS, WITHIN = 10, 30, timedelta(minutes=10)


def pace_post(request: HttpRequest, books: Books) -> None:
    check_rate(request, "posts from you", POSTS, WITHIN, who=f"{books.campaign.pk}:{request.user.pk}")


def pace_comment(request: HttpRequest, books: Books) -> None:
    check_rate(request, "comments from you", COMMENTS, WITHIN, who=f"{books.campaign.pk}:{request.user.pk}")
