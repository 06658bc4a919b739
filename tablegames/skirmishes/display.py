"""The pieces on the table, as the tracker draws them."""

import re
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from playbook.names import public_name
from playbook.skirmish.game import Game, Line, Stat
from playbook.skirmish.table import Piece, Side, Table
from tablegames.figures import looks_of
from tablegames.skirmishes.lineups import COLOURS
from tablegames.skirmishes.seats import Place


@dataclass(frozen=True)
class Tile:
    piece: Piece
    side: Side
    colour: str
    look: str
    large: bool
    status: list[str]
    note: str  # the one thing that there is room to say under its figure
    spent: bool
    link: str  # for a piece that the reader may act with
    own: bool  # W1: not a team-mate's, which it takes an overruling to move

    @property
    def called(self) -> tuple[str, str]:
        """Its name without the number that tells it from its like, and that number."""
        found = re.fullmatch(r"(.+) #?([0-9]{1,3})", self.piece.name)
        return (found[1], found[2]) if found else (self.piece.name, "")

    @property
    def health(self) -> int:
        return 100 * self.piece.hp_left // max(self.piece.hp, 1)


@dataclass(frozen=True)
class PieceGroup:
    """Like pieces."""

    name: str
    card: list[Stat]
    tiles: list[Tile]

    @property
    def standing(self) -> int:
        return sum(not tile.piece.fallen for tile in self.tiles)


@dataclass(frozen=True)
class SideDisplay:
    side: Side
    colour: str
    squads: list[PieceGroup]
    tiles: list[Tile]  # as they stand on the plate

    @property
    def standing(self) -> int:
        return sum(squad.standing for squad in self.squads)

    @property
    def size(self) -> int:
        return len(self.tiles)


def move_link(side: str, piece: str | None = None, action: str | None = None) -> str:
    named = {"side": side, "piece": piece, "action": action}
    return f"?{urlencode({name: key for name, key in named.items() if key})}"


def colours_of(table: Table) -> dict[str, str]:
    """A lobby's sides are keyed by their colours. No colour may follow the order of play, which can change."""
    keys = sorted(side.key for side in table.sides)
    return {key: key if key in COLOURS else COLOURS[n % len(COLOURS)] for n, key in enumerate(keys)}


def tiles_of(game: Game, table: Table, place: Place) -> dict[str, Tile]:
    colours, tiles = colours_of(table), {}
    mine = {"", place.user.get_username(), *place.controls}
    looks = {key: looks_of(game, (each for each in table.pieces if each.side == key)) for key in colours}
    for piece in table.pieces:
        side = table.side(piece.side)
        fighting = not (piece.fallen or side.conceded)
        may = fighting and side.key in place.sides and not (table.over or table.owed)
        status = ["fallen"] if piece.fallen else game.status(table, piece)
        spent = fighting and game.spent(table, piece)
        tiles[piece.key] = Tile(
            piece,
            side,
            colours[side.key],
            looks[side.key][piece.name, piece.kind],
            game.kinds[piece.kind].large,
            status,
            _note(game, table, piece, status, spent) if fighting and not table.over else "",
            spent,
            move_link(side.key, piece.key) if may else "",
            place.umpire or piece.controller in mine,
        )
    return tiles


def _note(game: Game, table: Table, piece: Piece, status: list[str], spent: bool) -> str:
    """What carries it; or else the last thing that sets it apart from a fresh piece; or else who moves it."""
    if piece.aboard:
        return f"in {table.piece(piece.aboard).name}"
    fresh = game.status(table, replace(piece, marks={})) if piece.marks else status
    news = [each for each in status if each not in fresh]
    # A tick says that it is spent, which is then all that one piece of news can be.
    return news[-1] if len(news) > spent else public_name(piece.controller)


def forces_of(game: Game, table: Table, tiles: dict[str, Tile]) -> list[SideDisplay]:
    forces, places = [], {key: place for place, key in enumerate(tiles)}

    def place_on_plate(tile: Tile) -> tuple[bool, int, bool]:
        """Passengers follow what carries them, and the fallen come last."""
        piece = tile.piece
        return piece.fallen, places[piece.aboard or piece.key], piece.aboard is not None

    for side in table.sides:
        own = [tile for tile in tiles.values() if tile.side is side]
        alike: dict[tuple[str, str, str], list[Tile]] = {}
        for tile in own:
            likeness = (tile.called[0], tile.piece.kind, repr(tile.piece.profile))
            alike.setdefault(likeness, []).append(tile)
        squads = [_squad(game, table, key[0], each) for key, each in alike.items()]
        forces.append(SideDisplay(side, own[0].colour, squads, sorted(own, key=place_on_plate)))
    return forces


def card_of(game: Game, table: Table, piece: Piece) -> list[Stat]:
    return game.card(Line(piece.name, piece.kind, piece.profile), table.rules)


def _squad(game: Game, table: Table, name: str, tiles: list[Tile]) -> PieceGroup:
    first = tiles[0].piece
    return PieceGroup(name if tiles[1:] else first.name, card_of(game, table, first), tiles)
