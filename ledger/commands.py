"""How a command is declared. Its API route, its schema and how it is told all follow from that."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from inspect import getmembers, isfunction
from pkgutil import iter_modules
from typing import Any, TypeVar

from rest_framework import serializers

from ledger.books import Books
from ledger.fields import Fields, Key, Whole, fields_of, read
from ledger.models import Entry, Phase
from ledger.snapshots import Change
from ledger.work import refuse_while_owed
from playbook.articles import opening
from playbook.moments import CAMPAIGN_NOW, only_when
from playbook.refusal import Refusal

Inputs = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., str])
# By type. Each app's `ready()` adds its own, with `install_commands`.
COMMANDS: dict[str, "Command"] = {}
ARCHIVED = "This campaign is archived. A GM can bring it back from the GM’s desk."


class CommandFields(Fields):
    expected_revision = Whole(most=10**8, required=False, help_text="`stale` if the campaign has moved on.")
    expected_round = Whole(most=10**8, required=False, help_text="`stale` if another round has begun.")


def own_fields(inputs: Inputs) -> Inputs:
    """A command's inputs, without the expected revision and round that any command may be given."""
    return {name: value for name, value in inputs.items() if name not in fields_of(CommandFields)}


class RowKey(Key):
    """A key that the handler receives as its row. `null` is the same as leaving an optional one out."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"allow_null": options.get("required") is False, **options})

    def rows(self, books: Books, keys: list[str], field: str) -> list[Any]:
        raise NotImplementedError


@dataclass
class Command:
    """Decorates a handler, which gets the books and the fields, and returns the entry's sentence."""

    type: str
    fields: "Any" = CommandFields
    phases: Collection[str] = tuple(Phase)
    gm: bool = False
    rule: str = ""  # what a statement cites when this moves Budget, bricks or Alert
    chronicled: bool = False  # the chronicle tells it among a round's deeds
    notifies: bool = False  # the Factions that it touches get its sentence as a notice
    binding: bool = False  # it binds others than whoever gave it, so only a GM can undo it
    adds_to: Collection[str] = ()  # R2: the columns that it adds to, whatever they held
    handler: Callable[..., str] = field(init=False)

    def __call__(self, handler: Handler) -> Handler:
        self.handler = handler
        vars(handler)["command"] = self
        return handler

    @property
    def declared(self) -> dict[str, Any]:
        return dict(fields_of(self.fields))

    def give(self, books: Books, given: Any) -> str:
        """Do it in these books, from its fields as they were sent."""
        return self.perform(books, self.read(books, given))

    def read(self, books: Books, given: Any) -> Inputs:
        self.check_role(books)
        return read(self.fields, given)

    def perform(self, books: Books, inputs: Inputs) -> str:
        check_not_archived(books)
        self.check_caller(books, inputs)
        _check_fresh(books, inputs)
        self.check_moment(books, inputs)
        arguments = self.arguments(books, inputs)
        books.given_for.add(self.given_for(arguments))
        return self.handler(books, **arguments)

    def given_for(self, arguments: Inputs) -> str:
        """R1: the key of the Faction that may take it back, if one may."""
        return ""

    def check_take_back(self, books: Books, inputs: Inputs, since: Sequence[Entry]) -> None:
        """R2: its own limits. The books are as they were before it, and `since` begins with its entry."""

    def rests_on(self, books: Books, inputs: Inputs, changes: Sequence[Change]) -> bool:
        """R2: whether it needs these earlier changes in a way that no replay shows. The books lack them."""
        return False

    def is_open(self, books: Books, **inputs: Any) -> bool:
        """Whether this caller may give it now. The rules may still refuse what it asks."""
        try:
            self.check_role(books)
            self.check_caller(books, inputs)
            check_not_archived(books)
            self.check_moment(books, inputs)
        except Refusal:
            return False
        return True

    def check_role(self, books: Books) -> None:
        require_player(books)
        if self.gm:
            require_gm(books, "do this")

    def check_caller(self, books: Books, inputs: Inputs) -> None:
        """Whether the caller may act for those whom the inputs name."""

    def check_moment(self, books: Books, inputs: Inputs) -> None:
        if books.campaign.phase not in self.phases:
            refuse_while_owed(books, opening=self.phases)
            raise wrong_phase(self.phases, CAMPAIGN_NOW[books.campaign.phase])

    def arguments(self, books: Books, inputs: Inputs) -> Inputs:
        declared = self.declared
        return {
            name: _resolve(declared[name], books, value, name) for name, value in own_fields(inputs).items()
        }


def install_commands(*names: str) -> None:
    """Add the commands that these modules declare. A package stands for every module in it."""
    for module in map(import_module, names):
        install_commands(
            *(each.name for each in iter_modules(getattr(module, "__path__", []), f"{module.__name__}."))
        )
        for _, handler in getmembers(module, isfunction):
            if command := vars(handler).get("command"):
                COMMANDS[command.type] = command


def require_player(books: Books) -> None:
    if not books.caller.plays:
        raise Refusal("forbidden", "Spectators watch; only players and the GM can act.")


def require_gm(books: Books, deed: str) -> None:
    if not books.caller.is_gm:
        raise Refusal("forbidden", f"Only a GM can {deed}.")


def wrong_phase(phases: Collection[str], now: str) -> Refusal:
    """`now` says how things stand."""
    return Refusal("wrong-phase", f"{opening(now)}. {only_when(phases)}")


def check_not_archived(books: Books) -> None:
    if books.campaign.archived:
        raise Refusal("wrong-phase", ARCHIVED)


def _check_fresh(books: Books, inputs: Inputs) -> None:
    campaign = books.campaign
    for name, word, now in (("revision", "move", campaign.revision), ("round", "round", campaign.round)):
        if (expected := inputs.get(f"expected_{name}", now)) != now:
            message = f"That was for {word} {expected}, and it is {word} {now} now. Look again first."
            raise Refusal("stale", message)


def _resolve(declared: Any, books: Books, value: Any, name: str) -> Any:
    if value is None:
        return None
    if isinstance(declared, RowKey):
        return declared.rows(books, [value], name)[0]
    if isinstance(declared, serializers.ListField) and isinstance(declared.child, RowKey):
        return declared.child.rows(books, value, name)
    return value
