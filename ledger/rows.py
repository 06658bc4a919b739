"""What every game row has in common."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, TypeVar, cast

from django.db import models
from django.db.models import Q
from django.db.models.signals import class_prepared
from django.dispatch import receiver

from ledger.models import Campaign

# Something that the history can be read by: its kind, and its key.
Subject = tuple[str, str]
Row = TypeVar("Row", bound="GameRow")
_Set = TypeVar("_Set", contravariant=True)
_Get = TypeVar("_Get", covariant=True)


class Deed(NamedTuple):
    """A sentence of a Hero's saga, with the names as they were. One entry's deeds are told by `order`."""

    hero: str
    order: int
    text: str
    battle: str = ""


class RowSource(Protocol):
    """What a row asks of the books that hold it."""

    def get(self, model: type[Row], pk: int) -> Row: ...

    def find(self, model: type[Row], **where: Any) -> list[Row]: ...

    def pointing_at(self, row: "GameRow", model: type[Row], column: str, **wider: Any) -> list[Row]: ...

    def refile(self, row: "GameRow") -> None: ...


class LiveRows(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(void=False)


class GameRow(models.Model):
    """Written by the gateway alone, and never deleted: a row whose creation was undone is void."""

    # A campaign has few rows of this kind, so the books read all of them as soon as one is wanted.
    LOAD_ALL: ClassVar[bool] = False
    # The columns whose every move is indexed, for statements.
    STATEMENT_COLUMNS: ClassVar[tuple[str, ...]] = ()
    # The same, for columns that hold counts by name. Each count is indexed under the key "ROW:NAME".
    STATEMENT_COUNTS: ClassVar[tuple[str, ...]] = ()
    # The columns that are totals of other rows. A hook keeps them, so entries do not record them.
    TOTALS: ClassVar[tuple[str, ...]] = ()
    # The columns that only tell what a command did. Their words differ by release, so a replay leaves them be.
    TOLD: ClassVar[tuple[str, ...]] = ()
    books: RowSource | None = None

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=255)
    void = models.BooleanField(default=False)

    objects: ClassVar[LiveRows[Self]] = LiveRows()
    with_void: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
        constraints: ClassVar[tuple[models.BaseConstraint, ...]] = (
            # A key names one thing. Undoing its creation sets the key free.
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=Q(void=False), name="one_%(class)s_per_key"
            ),
        )

    def __str__(self) -> str:
        return str(getattr(self, "name", self.key))

    if not TYPE_CHECKING:  # or mypy would let any attribute be set

        def __setattr__(self, name: str, value: Any) -> None:
            object.__setattr__(self, name, value)
            if self.books is not None:
                self.books.refile(self)

    def subjects(self) -> Iterator[Subject]:
        """Whom and what a change to this row is about."""
        yield from ()

    def deeds(self, was: Mapping[str, Any]) -> Iterator[Deed]:
        """What a change to this row adds to any saga, given its earlier values."""
        yield from ()


class Link(models.ForeignKey[_Set, _Get]):
    """A foreign key between game rows. It is followed through the books, so a row never has two copies."""


class _ThroughBooks:
    """Stands in front of the attribute that Django gives a `Link`."""

    def __init__(self, link: Link[Any, Any], plain: Any) -> None:
        self.link, self.plain = link, plain

    def __get__(self, row: GameRow | None, model: type[GameRow]) -> Any:
        if row is None or row.books is None:
            return self.plain.__get__(row, model)
        pk = getattr(row, self.link.attname)
        return None if pk is None else row.books.get(cast(type[GameRow], self.link.related_model), pk)

    def __set__(self, row: GameRow, value: Any) -> None:
        self.plain.__set__(row, value)


@receiver(class_prepared)
def _follow_links_through_books(sender: type[models.Model], **_: Any) -> None:
    for field in sender._meta.fields if issubclass(sender, GameRow) else ():
        if isinstance(field, Link):
            setattr(sender, field.name, _ThroughBooks(field, getattr(sender, field.name)))


def inches_column() -> "models.DecimalField[Decimal | int, Decimal]":
    return models.DecimalField(max_digits=20, decimal_places=2, default=Decimal(0))
