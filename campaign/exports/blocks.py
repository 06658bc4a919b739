"""A document in no particular format. Every string is plain text, but for a `StoryBlock`'s Markdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from battles.models import Panel, Photo
from ledger.ui.art.crests import Crest


@dataclass(frozen=True)
class Heading:
    level: int  # 1 is the document's title
    text: str
    note: str = ""  # a small line that goes with it
    battle_id: int | None = None  # if it opens a battle's report


@dataclass(frozen=True)
class Paragraph:
    text: str
    strong: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Row:
    name: str
    cells: Sequence[str]
    crest: Crest | None = None  # if the row is a Faction's


@dataclass(frozen=True)
class TableBlock:
    """The first heading is that of the rows' names. The last `figures` columns hold numbers."""

    headings: Sequence[str]
    rows: Sequence[Row]
    figures: int = 0


@dataclass(frozen=True)
class StoryBlock:
    """A panel of words. Only a story's first block has a byline, and one that opens with a photo has no words."""

    byline: str
    markdown: str
    panel: Panel | None = None


@dataclass(frozen=True)
class Picture:
    caption: str  # may be blank
    # Called only by a writer that embeds it. None if the photo has been removed meanwhile.
    jpeg: Callable[[], bytes | None]
    photo: Photo | None = None  # without its pixels, for a page that links to them
    panel: Panel | None = None
    # A text format shows it by its addresses; or else by its number, for a file sent beside it; or not at all.
    address: str = ""
    small_address: str = ""
    number: int = 0


@dataclass(frozen=True)
class Link:
    text: str
    address: str


Block = Heading | Paragraph | Link | Bullets | TableBlock | StoryBlock | Picture
