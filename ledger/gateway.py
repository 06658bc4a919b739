"""The gateway for every change to a campaign: lock, check, do, and append an entry, in one transaction."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from ledger import mentions, work
from ledger.access.caller import Caller, admit
from ledger.books import Books
from ledger.commands import COMMANDS, Command, own_fields
from ledger.keys import free_key, stem_of
from ledger.models import Campaign, Entry, Member, Role
from ledger.queries import built_once, update_rows
from ledger.sketch import Sketch
from ledger.snapshots import plain
from ledger.wiring import wiring
from playbook.refusal import Refusal, invalid
from playbook.settings import Settings

# True while the gateway holds a campaign. The tests fail on any write to a game table without it.
writing = ContextVar("writing", default=False)
RESERVED_SLUGS = ("import", "new")
READS = 3  # tries without the lock
Read = TypeVar("Read")


@transaction.atomic
def open_campaign(user: User, name: str, settings: Mapping[str, Any] | None = None) -> Campaign:
    """A new campaign, with the user as its GM. It keeps its own copy of every setting."""
    stem = stem_of(name, "campaign", longest=100)
    figures = plain(vars(Settings.read(settings or {})))
    taken = {*Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True), *RESERVED_SLUGS}
    while True:
        slug = free_key(stem, taken)
        try:
            with transaction.atomic():
                campaign = Campaign.objects.create(slug=slug, name=name, settings=figures)
        except IntegrityError:
            if not Campaign.objects.filter(slug=slug).exists():
                raise
            taken.add(slug)  # somebody else took it a moment ago
        else:
            Member.objects.create(campaign=campaign, user=user, role=Role.GM)
            return campaign


def run(slug: str, user: User, type: str, given: Any, idempotency_key: str = "") -> Entry:
    """Give a command as a user. A repeat of an idempotency key gets the first entry."""
    with _transaction():
        return _give(Books(*admit(user, slug, lock=True), writing=True), type, given, idempotency_key)


def run_as(
    campaign: Campaign,
    caller: Caller,
    type: str,
    given: Any,
    idempotency_key: str = "",
    check: Callable[[Books], None] | None = None,
) -> Entry:
    """The same, for any caller. `check` sees the books as the handler has left them, and may still refuse."""
    with locked(campaign.pk, caller) as books:
        return _give(books, type, given, idempotency_key, check)


def _give(
    books: Books, type: str, given: Any, key: str, check: Callable[[Books], None] | None = None
) -> Entry:
    command = command_named(type)
    inputs = command.read(books, given)
    if key and (first := entry_keyed(books.campaign, books.caller, key)):
        if (first.type, first.inputs) != (type, plain(own_fields(inputs))):
            raise invalid(f"This Idempotency-Key was used for another command, at revision {first.revision}.")
        return first
    summary = command.perform(books, inputs)
    if check:
        check(books)
    digest = _digest(books.caller, key)
    return append(books, type, summary, inputs=plain(own_fields(inputs)), idempotency_key=digest)


def run_owed(campaign_id: int, type: str) -> bool:
    """Do one kind of background work while it is owed, and say whether any was."""
    done = False
    while True:
        with locked(campaign_id) as books:
            job = wiring.work[type].owed(books)
            if job is None:
                return done
            append(books, type, job.run(), cause=job.cause)
            done = True
            if wiring.work[type].owed(books) is None:
                return done


@dataclass(frozen=True)
class Rehearsal:
    books: Books  # the campaign as it would stand
    summary: str


def rehearse(
    books: Books, type: str, given: Any, *, with_work: bool = False, borrow: bool = False
) -> Rehearsal:
    """What a command would do, by the very code that would do it. Nothing is locked or stored.

    `borrow` spares queries, by copying the rows that `books` holds. Those must be unchanged.
    """
    command = command_named(type)
    trial = Sketch(books, books.caller) if borrow else books.trial()
    sentences = [work.with_follow_ups(trial, command.give(trial, given))]
    return Rehearsal(trial, " ".join(sentences + (work.run_pending(trial) if with_work else [])))


def read_consistently(books: Books, read: Callable[[Books], Read]) -> Read:
    """Read one revision whole, without a lock: if a command landed meanwhile, read again."""
    for _ in range(READS):
        result = read(books)
        if _campaign(books.campaign.pk).filter(revision=books.campaign.revision).exists():
            return result
        books = Books(Campaign.objects.get(pk=books.campaign.pk), books.caller)
    with locked(books.campaign.pk, books.caller) as held:
        return read(Books(held.campaign, held.caller))


def command_named(type: str) -> Command:
    if type not in COMMANDS:
        raise Refusal("not-found", f"There is no command called “{type[:80]}”.")
    return COMMANDS[type]


@built_once
def _campaign(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


@contextmanager
def _transaction() -> Iterator[None]:
    with transaction.atomic():
        token = writing.set(True)
        try:
            yield
        finally:
            writing.reset(token)


@contextmanager
def locked(campaign_id: int, caller: Caller | None = None) -> Iterator[Books]:
    with _transaction():
        # `no_key` lets rows that merely point at the campaign be added meanwhile.
        yield Books(_campaign(campaign_id).select_for_update(no_key=True).get(), caller, writing=True)


def append(books: Books, type: str, summary: str, **details: Any) -> Entry:
    """Store what has changed in locked books as the next entry, and send for any work that is now owed."""
    campaign, now = books.campaign, timezone.now()
    if books.restores is None:
        summary = work.with_follow_ups(books, summary)
    changes = books.changes()
    books.write(changes)
    campaign.revision += 1
    due = [each for each, _ in work.owed(books)]
    campaign.pending_since = (campaign.pending_since or now) if due else None
    if due:
        work.send_after_commit(campaign.pk, due)
    entry = Entry.objects.create(
        campaign=campaign,
        revision=campaign.revision,
        round=_filed_under(books),
        type=type,
        user=books.caller.user,
        actor=books.caller.name,
        at=now,
        summary=summary,
        dice=books.dice,
        created=books.created,
        changes=changes,
        restores=books.restores,
        takes_back=books.takes_back,
        given_for=min(books.given_for) if len(books.given_for) == 1 and books.takes_back is None else "",
        by_gm=books.caller.is_gm,
        **details,
    )
    mentions.index(books, entry)
    was = vars(campaign).copy()
    for hook in wiring.on_entry:
        hook(books, entry)
    played = [name for change in changes if change["kind"] == "campaign" for name in change["after"]]
    hooked = [name for name, value in was.items() if getattr(campaign, name) != value]
    save_campaign(campaign, *played, *hooked, "revision", "pending_since")
    return entry


def save_campaign(campaign: Campaign, *columns: str) -> None:
    """Store some columns of a locked campaign. It is quicker than `save`, and every command does it."""
    update_rows(Campaign, [campaign.pk], {name: getattr(campaign, name) for name in columns})


def _filed_under(books: Books) -> int:
    """A command's round is the one in which it was given; an undo's, the one that it leads to."""
    if books.restores is None and books.opening_round:
        return books.opening_round
    return books.campaign.round


def entry_keyed(campaign: Campaign, caller: Caller, idempotency_key: str) -> Entry | None:
    digest = _digest(caller, idempotency_key)
    # The last condition is the index's own, without which SQLite would not use it.
    keyed = Entry.objects.filter(campaign_id=campaign.pk, idempotency_key=digest, idempotency_key__gt="")
    return next(iter(keyed), None)


def _digest(caller: Caller, key: str) -> str:
    """The stored form of an idempotency key. Each caller has keys of its own, of any length."""
    who = caller.user.pk if caller.user else ""
    return key and hashlib.sha256(f"{who}:{key}".encode(errors="replace")).hexdigest()
