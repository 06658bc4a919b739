"""The pieces on the table, as the tracker draws them."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from playbook.skirmish.game import Game, Line, Stat
from playbook.skirmish.table import Piece, Side, Table
from tablegames.skirmishes.seats import Place

COLOURS = 6  # in tracker.css


@dataclass(frozen=True)
class Tile:
    piece: Piece
    side: Side
    colour: int
    status: list[str]
    spent: bool
    link: str  # for a piece that the reader may act with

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
    colour: int
    squads: list[PieceGroup]

    @property
    def standing(self) -> int:
        return sum(squad.standing for squad in self.squads)

    @property
    def size(self) -> int:
        return sum(len(squad.tiles) for squad in self.squads)


def move_link(side: str, piece: str | None = None, action: str | None = None) -> str:
    named = {"side": side, "piece": piece, "action": action}
    return f"?{urlencode({name: key for name, key in named.items() if key})}#play"


def tiles_of(game: Game, table: Table, place: Place) -> dict[str, Tile]:
    colours = {side.key: n % COLOURS for n, side in enumerate(table.sides)}
    tiles = {}
    for piece in table.pieces:
        side = table.side(piece.side)
        fighting = not (piece.fallen or side.conceded)
        may = fighting and side.key in place.sides and not (table.over or table.owed)
        status = ["fallen"] if piece.fallen else game.status(table, piece)
        spent = fighting and game.spent(table, piece)
        link = move_link(side.key, piece.key) if may else ""
        tiles[piece.key] = Tile(piece, side, colours[side.key], status, spent, link)
    return tiles


def forces_of(game: Game, table: Table, tiles: dict[str, Tile]) -> list[SideDisplay]:
    alike: dict[str, dict[tuple[str, str, str], list[Tile]]] = {side.key: {} for side in table.sides}
    for tile in tiles.values():
        piece = tile.piece
        likeness = (re.sub(r" #?\d+$", "", piece.name), piece.kind, repr(piece.profile))
        alike[piece.side].setdefault(likeness, []).append(tile)
    return [
        SideDisplay(
            side, n % COLOURS, [_squad(game, table, key[0], each) for key, each in alike[side.key].items()]
        )
        for n, side in enumerate(table.sides)
    ]


def card_of(game: Game, table: Table, piece: Piece) -> list[Stat]:
    return game.card(Line(piece.name, piece.kind, piece.profile), table.rules)


def _squad(game: Game, table: Table, name: str, tiles: list[Tile]) -> PieceGroup:
    first = tiles[0].piece
    return PieceGroup(name if tiles[1:] else first.name, card_of(game, table, first), tiles)
