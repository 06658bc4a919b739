"""How a Faction's Budget, bricks, Alert and counters came to be what they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import QuerySet

from battles.settlement import COUNTED_BY_HAND, FOR_THE_VICTORY, WITH_ITS_SHIPMENT
from factions.counters import held_counters
from factions.models import Faction
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.history import LogLine, marked, moves_of
from ledger.models import BY_COUNTER, Mention
from ledger.wiring import wiring
from playbook.refusal import Refusal

# Settling moves these figures by other rules than it moves bricks.
SETTLING = {"budget": ["P7", "P8"], "alert": ["P3"]}


@dataclass(frozen=True)
class Move:
    line: LogLine
    change: Decimal
    balance: Decimal
    rules: list[str]


def _move(mention: Mention, line: LogLine, figure: str) -> Move:
    before, after = (Decimal(str(each or 0)) for each in (mention.before, mention.after))
    kind = line.entry.type
    declared = COMMANDS.get(kind) or wiring.work.get(kind)
    rules = [declared.rule] if declared and declared.rule else []
    if figure.startswith(BY_COUNTER) and kind in wiring.work:
        rules = ["G2"]
    elif kind == "settle-result":
        shipment = figure == "budget" and WITH_ITS_SHIPMENT in line.entry.summary
        rules = ["O8"] if shipment else SETTLING.get(figure, rules)
        if figure == "glory" and FOR_THE_VICTORY in line.entry.summary:
            rules = [*rules, "F4"]
        if figure in ("glory", "sacrifice") and COUNTED_BY_HAND in line.entry.summary:
            rules = [*rules, "F5"]
    return Move(line, after - before, after, rules)


def stated_figures(books: Books, faction: Faction) -> dict[str, tuple[str, Decimal | int]]:
    """The figures that have a statement, each with its label and its balance."""
    figures = {name: (name.title(), getattr(faction, name)) for name in Faction.STATEMENT_COLUMNS}
    counters = held_counters(books.campaign, faction)
    return figures | {BY_COUNTER + each.key: (each.name, count) for each, count in counters}


def statement_of(books: Books, faction: Faction, figure: str) -> QuerySet[Mention]:
    if figure not in stated_figures(books, faction):
        raise Refusal(
            "not-found", "There are statements of Budget, Glory, Sacrifice, Alert and counters only."
        )
    counter = figure.removeprefix(BY_COUNTER)
    subject = (faction.key, figure) if counter == figure else (f"{faction.key}:{counter}", "counters")
    return moves_of(books.campaign, "faction", *subject).filter(revision__lte=books.campaign.revision)


def moves_in(books: Books, mentions: Sequence[Mention], figure: str) -> list[Move]:
    """One page of a statement."""
    lines = marked(books.campaign, [each.entry for each in mentions])
    return [_move(mention, line, figure) for mention, line in zip(mentions, lines, strict=True)]
