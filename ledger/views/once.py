"""A form that creates something creates it once, however often it is sent."""

import hashlib
from collections.abc import Callable, Collection
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from ledger.models import Submission
from ledger.views.merging import as_sent

Made = TypeVar("Made", bound=Model)
REMEMBERED = timedelta(days=30)


def form_key(request: HttpRequest, only: Collection[str] | None = None) -> str:
    """The nonce and what was typed: going back, changing something and sending again is a new form."""
    posted = as_sent(request)
    names = posted.keys() - {"csrfmiddlewaretoken"} if only is None else {"nonce", *only}
    sent = sorted((name, posted.getlist(name)) for name in names)
    return hashlib.sha256(ascii(sent).encode()).hexdigest() if posted.get("nonce") else ""


def create_once(
    request: HttpRequest, rows: QuerySet[Made], create: Callable[[], Made], by: Collection[str] | None = None
) -> Made:
    """What this form has already created, if that is still among `rows`; or else `create()`.

    The form needs `{% nonce %}`. `by` names the fields that make it another form, if not all of them do.
    """
    return create_once_under(_key(request, by), rows, create)


def create_once_under(key: str, rows: QuerySet[Made], create: Callable[[], Made]) -> Made:
    """The same, under a digest of the caller's own making. With none, it always creates."""
    if not key:
        return create()
    with transaction.atomic():
        # A second tap waits here for the first to finish.
        Submission.objects.select_for_update().get_or_create(key=key, defaults={"at": timezone.now()})
        return _made_under(key, rows) or _remember(key, create())


def created_before(
    request: HttpRequest, rows: QuerySet[Made], by: Collection[str] | None = None
) -> Made | None:
    """The row that this form has already created.

    Use it with `remember`, for work that is too slow to do under a lock.
    """
    return _made_under(_key(request, by), rows)


def remember(request: HttpRequest, made: Made, by: Collection[str] | None = None) -> Made:
    return _remember(_key(request, by), made)


def _made_under(key: str, rows: QuerySet[Made]) -> Made | None:
    return rows.filter(pk__in=Submission.objects.filter(key=key).values("made")).first()


def _remember(key: str, made: Made) -> Made:
    if key:
        now = timezone.now()
        Submission.objects.update_or_create(key=key, defaults={"made": made.pk, "at": now})
        Submission.objects.filter(at__lt=now - REMEMBERED).delete()
    return made


def _key(request: HttpRequest, by: Collection[str] | None) -> str:
    files = [(each.name, each.size) for _, sent in request.FILES.lists() for each in sent]
    form = form_key(request, by)
    return form and hashlib.sha256(ascii((request.user.pk, request.path, form, files)).encode()).hexdigest()
