"""The hooks that the apps above `battles` may add. Each app's `ready()` adds its own, in running order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from battles.models import Battle, Photo, Story
from ledger.books import Books


@dataclass(frozen=True)
class PagePart:
    """A part of the battle page. Its template is given it as `panel`."""

    template: str
    shown: Mapping[str, Any] = field(default_factory=dict)
    under_way: bool = False  # it then takes the place of the page's own next step


@dataclass(frozen=True)
class Suggestion:
    source: str  # "the Modern skirmish"
    address: str
    fields: Mapping[str, Any]  # of `report-result`


@dataclass(frozen=True)
class Resolver:
    """A game that can fight a battle out. All that it hands back is a filled-in result form."""

    panels: Callable[[Books, Battle], Iterable[PagePart | None]]
    suggestion: Callable[[Books, Battle], Suggestion | None]
    in_muster: bool = False  # whether it has panels before the forces are known


@dataclass
class BattleWiring:
    resolvers: list[Resolver] = field(default_factory=list)
    # The models, each with a `battle`, of games that can settle one. See `battles.stories.read_ahead.may_have`.
    game_models: list[type[Model]] = field(default_factory=list)
    # What answers for those who have not, before M8 does. Each returns its sentences.
    before_closing: list[Callable[[Books, Battle], list[str]]] = field(default_factory=list)
    # By `Photo.private_to`: whether the caller may see a photo that this feature keeps.
    private_photos: dict[str, Callable[[Books, Photo], bool]] = field(default_factory=dict)
    # By a battle's id: whether a GM has published it for strangers to read.
    is_published: list[Callable[[int], bool]] = field(default_factory=list)
    # Told, still under the lock, that stories or photos may have been written.
    after_writing: list[Callable[[Books], None]] = field(default_factory=list)
    # Told of a published story as it is hidden or removed.
    on_story_gone: list[Callable[[Story], None]] = field(default_factory=list)
    # Told of a published story as a GM withholds one of its photos that was approved.
    on_photo_withheld: list[Callable[[Story], None]] = field(default_factory=list)


battle_wiring = BattleWiring()
