"""How a page gives a command: it posts to itself, and is drawn again, as typed, if that is refused."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, QueryDict

from ledger import gateway, history, work
from ledger.books import Books
from ledger.commands import COMMANDS, require_player
from ledger.models import Campaign, Entry
from ledger.views.once import form_key
from ledger.views.parsing import parse_form, parse_number
from ledger.wiring import wiring
from playbook.refusal import Refusal, invalid
from playbook.words import shortened

# A worker usually needs less than this, and the next page then shows its work done.
PATIENCE = 0.4
LONGEST_MESSAGE = 400
ACKNOWLEDGED = "glorybrick.acknowledged"
# Turns a form that is not shaped like its command into one: (type, fields). It may refuse.
Reader = Callable[[QueryDict], tuple[str, dict[str, Any]]]


@dataclass
class Attempt:
    """What became of a page's form. `with attempt:` ends at a refusal, and keeps it for the page to show."""

    form: str = ""  # which of the page's forms was sent
    posted: QueryDict = field(default_factory=QueryDict)
    entry: Entry | None = None
    refusal: Refusal | None = None

    @property
    def done(self) -> bool:
        return self.entry is not None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refusal):
            self.refusal = error
        return isinstance(error, Refusal)


def no_such_action() -> Refusal:
    return invalid("This page has no such action. Look again, and try once more.")


def submit(request: HttpRequest, books: Books, *types: str, **readers: Reader) -> Attempt:
    """Give the posted command, if it is one of `types` or has a reader. On a GET, nothing is attempted."""
    if request.method != "POST":
        return Attempt()
    posted, name = request.POST, request.POST.get("command", "")
    attempt = Attempt(posted.get("form") or name, posted)
    with attempt:
        require_player(books)
        if name in readers:
            type, given = readers[name](posted)
        elif name in types:
            type, given = name, parse_form(COMMANDS[name].fields, posted)
        else:
            raise no_such_action()
        attempt.entry = submit_command(request, books, type, given)
    return attempt


def submit_command(request: HttpRequest, books: Books, type: str, given: dict[str, Any]) -> Entry:
    """Give a command for a posted form, once however often it is sent, and tell the user what it did."""
    if drawn_for := request.POST.get("expected_round"):
        given = {"expected_round": parse_number(drawn_for, "expected_round"), **given}
    sent = sent_before(request, books)
    if sent.entry:
        messages.info(request, shortened(f"That was done already. {sent.entry.summary}", LONGEST_MESSAGE))
        return sent.entry

    def check(held: Books) -> None:
        for each in wiring.form_checks:
            each(held, type, request.POST)

    try:
        entry = gateway.run_as(books.campaign, books.caller, type, given, sent.key, check)
    except Refusal as refusal:
        if refusal.code != "busy":
            raise
        work.catch_up(books.campaign.pk)
        entry = gateway.run_as(books.campaign, books.caller, type, given, sent.key, check)
    transaction.on_commit(lambda: _await_work(books.campaign))  # a merging view still holds the lock
    messages.success(request, shortened(entry.summary, LONGEST_MESSAGE))
    return entry


def acknowledge(request: HttpRequest, sentence: str) -> None:
    """Tell the outbox that a form which gives no command was taken. It must be safe to repeat."""
    request.META[ACKNOWLEDGED] = sentence  # which a merging view's copy of the request shares


class Sent(NamedTuple):
    """What has become of this very form."""

    entry: Entry | None  # the one that it made, if that still stands
    undone: Entry | None  # the last one that it made and that was undone
    key: str  # the idempotency key to send it with


def sent_before(request: HttpRequest, books: Books) -> Sent:
    """Once its entry is undone a form may act again, under a key that follows from that entry."""
    form = key = form_key(request)
    undone = None
    while key and (entry := gateway.entry_keyed(books.campaign, books.caller, key)):
        if not history.marked(books.campaign, [entry])[0].undone:
            return Sent(entry, undone, key)
        undone, key = entry, f"{form}:{entry.revision}"
    return Sent(None, undone, key)


def entry_for(request: HttpRequest, books: Books) -> Entry | None:
    """The entry that this very form has made, now or earlier, unless it was undone."""
    return sent_before(request, books).entry


def _await_work(campaign: Campaign) -> None:
    deadline = time.monotonic() + PATIENCE
    while (
        Campaign.objects.filter(pk=campaign.pk, pending_since__isnull=False).exists()
        and time.monotonic() < deadline
    ):
        time.sleep(PATIENCE / 10)
