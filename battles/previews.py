"""What a result would do, worked out by the code that would do it."""

from typing import Any

from battles.commands.spoils import accept
from battles.models import Battle
from battles.settlement import settle
from ledger.books import Books
from ledger.gateway import rehearse


def preview_result(books: Books, battle: Battle, report: dict[str, Any] | None = None) -> Battle:
    """The battle as it would be once settled, with its `outcome` and `victor`. Nothing is stored.

    `report` is the fields of a `report-result`; left out, it is the report that awaits confirming.
    """
    if report is None:
        trial = books.trial()
    else:
        trial = rehearse(books, "report-result", {**report, "battle": battle.key}).books
    settled = trial.get(Battle, battle.pk)
    accept(trial, settled)
    settle(trial, settled)
    return settled
