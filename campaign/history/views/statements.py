"""How a Faction's Budget, bricks, Alert and counters came to be what they are."""

from dataclasses import dataclass
from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.settlement import COUNTED_BY_HAND, FOR_THE_VICTORY, WITH_ITS_SHIPMENT
from factions.counters import held_counters
from factions.models import Faction
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.history import LogLine, marked, moves_of
from ledger.models import BY_COUNTER, Mention
from ledger.views.pages import campaign_page, page, row_or_404
from ledger.views.pagination import paginate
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


@campaign_page
@require_safe
def statement(request: HttpRequest, books: Books, key: str, figure: str) -> HttpResponse:
    """The statement of one of a Faction's figures.

    As at a bank, an undone entry stays, and the undo is a line of its own.
    """
    faction, campaign = row_or_404(books, Faction, key), books.campaign
    figures = {name: (name.title(), getattr(faction, name)) for name in Faction.STATEMENT_COLUMNS}
    figures |= {BY_COUNTER + each.key: (each.name, count) for each, count in held_counters(campaign, faction)}
    if figure not in figures:
        raise Refusal(
            "not-found", "There are statements of Budget, Glory, Sacrifice, Alert and counters only."
        )
    counter = figure.removeprefix(BY_COUNTER)
    subject = (key, figure) if counter == figure else (f"{key}:{counter}", "counters")
    moves = moves_of(campaign, "faction", *subject).filter(revision__lte=campaign.revision)
    mentions, pager = paginate(request, moves, "revision")
    lines = marked(campaign, [each.entry for each in mentions])
    context = {
        **pager,
        "tab": "factions",
        "faction": faction,
        "stated": figure,
        "label": figures[figure][0],
        "figures": [(name, *shown) for name, shown in figures.items()],
        "unit": "Ü" if figure == "budget" else "",
        "moves": [_move(mention, line, figure) for mention, line in zip(mentions, lines, strict=True)],
        "brought_forward": mentions[-1].before or 0 if pager["older"] else None,
    }
    return page(request, books, "history/statement.html", context)
