"""Several commands as one entry: all of them, or none."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from rest_framework import serializers

from ledger import work
from ledger.books import Books
from ledger.commands import COMMANDS, Command, CommandFields
from ledger.fields import Several
from ledger.wiring import wiring
from playbook.refusal import Refusal, invalid

MOST_COMMANDS = 200


class BatchFields(CommandFields):
    commands = Several(
        child=serializers.JSONField(allow_null=True),
        min_length=1,
        max_length=MOST_COMMANDS,
        help_text="Each is `{type, …fields}`.",
    )


@Command("batch", BatchFields)
def batch(books: Books, commands: list[Any]) -> str:
    """Do commands in order as one entry, background work included, or not at all."""
    books.given_for.clear()  # it is for whomever its commands are for
    sentences = work.run_pending(books)
    for check in wiring.batch_checks:
        check(books, commands)
    chronicled: list[tuple[int, str, str]] = []
    for step, given in enumerate(commands):
        books.opening_round = books.campaign.round  # the entry is filed with its last step
        try:
            sentences.append(work.with_follow_ups(books, _perform(books, given)))
        except Refusal as refusal:
            refusal.step = step
            raise
        if COMMANDS[given["type"]].chronicled:
            chronicled.append((books.opening_round, given["type"], sentences[-1]))
        sentences += work.run_pending(books)
    books.chronicled = [(round, type, _times(text, run)) for (round, type, text), run in groupby(chronicled)]
    return " ".join(_times(sentence, run) for sentence, run in groupby(sentences))


def _times(sentence: str, run: Iterable[object]) -> str:
    times = len(list(run))
    return sentence if times == 1 else f"{sentence} (× {times})"


def _perform(books: Books, given: Any) -> str:
    type = given.get("type") if isinstance(given, dict) else None
    if not isinstance(type, str) or type not in COMMANDS:
        raise invalid("Each command of a batch is an object whose `type` names a command.", "type")
    if type in ("batch", "undo", "take-back"):
        raise invalid(f"A batch cannot hold the command “{type}”.", "type")
    return COMMANDS[type].give(books, {name: given[name] for name in given if name != "type"})
