"""Undo appends: it writes the earlier values back as a new entry, so a rewind can itself be rewound."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ledger.books import Books
from ledger.commands import COMMANDS, Command, CommandFields, require_gm
from ledger.fields import Whole
from ledger.history import newest_first
from ledger.models import Campaign, Entry
from ledger.sketch import Sketch
from ledger.snapshots import Change, game_models, put_back
from ledger.wiring import wiring
from playbook.refusal import Refusal, invalid


class UndoFields(CommandFields):
    to = Whole(most=10**8, required=False, help_text="GM: the revision to go back to.")


@Command("undo", UndoFields)
def undo(books: Books, to: int | None = None) -> str:
    """Take back the last command that is not yet undone, with the work that followed from it; or rewind."""
    return _undo_last(books) if to is None else _rewind(books, to)


def last_command(campaign: Campaign, *, with_changes: bool = True) -> list[Entry]:
    """The last command still standing, and after it the work that followed. Empty if there is none."""
    entries: list[Entry] = []
    revision, log = campaign.revision, newest_first(campaign.pk)
    if not with_changes:
        log = log.defer("inputs", "created", "changes")
    while revision > campaign.undo_floor:
        for entry in log.filter(revision__range=(revision - 2, revision)):
            if entry.revision != revision or revision <= campaign.undo_floor:
                continue
            if entry.restores is not None:
                revision = entry.restores  # the state after an undo is that revision's
                continue
            entries.insert(0, entry)
            if entry.cause is None:
                return entries
            revision -= 1
    return []


def regret(books: Books) -> int | None:
    """If the latest entry is an undo, the revision to which this caller can rewind to reverse it."""
    campaign = books.campaign
    if not books.caller.is_gm or campaign.archived or campaign.revision <= campaign.undo_floor:
        return None
    undone = campaign.entries.filter(revision=campaign.revision, restores__isnull=False).exists()
    return campaign.revision - 1 if undone else None


def check_may_undo(books: Books, command: Entry) -> None:
    if books.caller.is_gm:
        return
    if books.caller.user is None or command.user_id != books.caller.user.pk:
        message = f"The last move was made by {command.actor or 'the clock'}, and you can only undo your own."
        raise Refusal("forbidden", message)
    if command.dice:
        raise Refusal("forbidden", "Dice were rolled for that move, so only a GM can undo it.")
    if command.type in COMMANDS and COMMANDS[command.type].binding:
        raise Refusal("forbidden", "That was agreed with another Faction, so only a GM can undo it.")
    for check in wiring.undo_checks:
        check(books, command)


def _undo_last(books: Books) -> str:
    entries = last_command(books.campaign)
    if not entries:
        if books.campaign.undo_floor:
            raise too_far_back(books.campaign)
        raise Refusal("nothing-to-do", "There is nothing left to undo.")
    check_may_undo(books, entries[0])
    restore(books, [entry.changes for entry in entries])
    books.restores = entries[0].revision - 1
    return f"Undid #{entries[0].revision}: {entries[0].summary}"


def _rewind(books: Books, to: int) -> str:
    require_gm(books, "rewind the campaign")
    campaign = books.campaign
    if to > campaign.revision:
        raise invalid(f"There is no revision {to}; the latest is {campaign.revision}.", "to")
    if to < campaign.undo_floor:
        raise too_far_back(campaign)
    if to == campaign.revision:
        raise Refusal("nothing-to-do", f"The campaign is already at revision {to}.", field="to")
    since = campaign.entries.filter(revision__gt=to).order_by("revision")
    restore(books, since.values_list("changes", flat=True).iterator())
    books.restores = to
    return (
        f"Rewound the campaign to how it stood after #{to}."
        if to
        else "Rewound the campaign to its beginning."
    )


def too_far_back(campaign: Campaign) -> Refusal:
    message = f"The history up to #{campaign.undo_floor} was brought in from elsewhere, and cannot be undone."
    return Refusal("too-far-back", message)


def restore(books: Books, entries_changes: Iterable[list[Change]]) -> None:
    """Given entries' changes oldest first, go back to before them all."""
    put_values(books, ((change, change["before"]) for changes in entries_changes for change in changes))


def books_before(books: Books, entry: Entry) -> Books:
    """For a hook that is told of an entry: the campaign as it stood just before, in memory."""
    before = Sketch(books)
    for change in entry.changes:
        kind = change["kind"]
        row = before.campaign if kind == "campaign" else before.get(game_models()[kind], change["id"])
        put_back(row, change["before"])
    return before


def put_values(books: Books, found: Iterable[tuple[Change, dict[str, Any]]]) -> None:
    """Write values into the rows that the changes name. The first value of each column is the one kept."""
    by_kind: dict[str, dict[int, dict[str, Any]]] = defaultdict(dict)
    for change, values in found:
        rows = by_kind[change["kind"]]
        rows[change["id"]] = {**values, **rows.get(change["id"], {})}
    for values in by_kind.pop("campaign", {}).values():
        put_back(books.campaign, values)
    for kind, by_id in by_kind.items():
        held = books.by_id(game_models()[kind], by_id)
        for pk, values in by_id.items():
            put_back(held[pk], values)
