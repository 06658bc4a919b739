"""K6: grenades and bombs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from playbook.bow.attacks import field_power
from playbook.bow.contests import (
    DISTANCE,
    defence,
    enemies_first,
    field_name,
    keyed,
    next_key,
    throwing_range,
    with_morale,
    wound,
)
from playbook.bow.figures import BLAST, BOMB_CLASS, GRENADE_CLASS
from playbook.bow.pieces import figures
from playbook.bow.rolls import Handful, damage_check
from playbook.bow.turns import acting, actor, said, wounds
from playbook.refusal import invalid
from playbook.skirmish.actions import Action, Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Marks, Piece, Table


def bomb_name(table: Table, bomb: Marks) -> str:
    placer, number = table.piece(bomb["piece"]), bomb["key"].removeprefix("bomb-")
    name = f"{placer.name}’s {'time' if bomb['timed'] else 'remote'} bomb"
    return f"{name} ({table.side(placer.side).name}, {bomb['where'] or 'no. ' + number})"


def _blast_asks(move: Move) -> list[Ask]:
    table = move.table
    everyone = piece_options(table, enemies_first(move, itself=True))
    return [
        Ask("caught", f"Within {BLAST} studs of the blast", "choices", options=everyone, hint="Friends too."),
        Ask("covered", "Of those, in cover", "choices", options=everyone, extra=True, rule="K2"),
        *(
            Ask(f"behind-{field['key']}", f"Behind {field_name(table, field)}", "choices", options=friends)
            for field in table.marks["fields"]
            if (friends := piece_options(table, table.standing(table.piece(field["piece"]).side)))
        ),
    ]


def _blast(move: Move, owner: Piece, handful: Handful, caught: list[str], begin: Callable[[], str]) -> Deed:
    """One attack roll, and a resisting roll for each piece. `begin` uses up the explosive, and says so."""
    table, powers = move.table, dict.fromkeys(caught, 0)
    behind = {f"behind-{field['key']}": field for field in table.marks["fields"]}
    for place in ("covered", *behind):
        for piece in map(table.piece, move.answers.get(place, ())):
            if piece.key not in caught:
                raise invalid(f"{piece.name} is not ticked as within the blast.", place, "K6")
            if place in behind:
                powers[piece.key] = max(powers[piece.key], field_power(move, behind[place], piece, place))
    roll, checks, working = handful.throw("attack", "The blast", table.rules), [], []
    for key, name in piece_options(table, map(table.piece, caught)).items():
        piece = table.piece(key)
        against = defence(move, piece, key in move.answers["covered"], powers[key])
        resist = against.throw(f"resist-{key}", name, table.rules)
        checks.append(damage_check(key, name, roll, resist, piece.hp - wounds(move, piece), table.rules))
        working.append(f"{piece.name} resists with {against}.")

    def apply(result: Result) -> str:
        if not caught:
            return f"{begin()} It caught nobody."
        effects = (wound(table.piece(key), int(result.outcomes[key]), owner.side) for key in caught)
        return said(begin(), f"The blast rolled {result.faces['attack']}.", *effects)

    return Deed(apply, checks, said(f"The blast throws {handful}.", *working) if caught else "")


def _grenade_asks(move: Move) -> Sequence[Ask]:
    hint = f"Up to {2 * actor(move).move}. At {BLAST} or less, the thrower is in the blast too."
    return [replace(DISTANCE, hint=hint), *_blast_asks(move)]


def throw_grenade(move: Move) -> Deed:
    piece, caught = move.piece, list(move.answers["caught"])
    throwing_range(move, "K6")
    if move.answers["distance"] <= BLAST and piece.key not in caught:
        caught.append(piece.key)
    handful = with_morale(Handful.of("Attack", actor(move).skill + GRENADE_CLASS), piece)
    blast = _blast(move, piece, handful, caught, lambda: f"{piece.name} threw a grenade.")
    return acting(move, blast.apply, blast.checks, blast.working)


def _place(move: Move, timed: bool) -> Deed:
    table, piece = move.table, move.piece

    def apply(result: Result) -> str:
        bomb = {"piece": piece.key, "timed": timed, "round": table.round, "where": move.answers["where"]}
        table.marks["bombs"].append(bomb | {"key": next_key(table, "bomb")})
        if timed:
            return f"{piece.name} placed a time bomb, to go off at the end of its next turn."
        return f"{piece.name} placed a remote bomb."

    return acting(move, apply)


def _bomb_blast(move: Move, key: str) -> Deed:
    table = move.table
    bomb = keyed(table.marks["bombs"], key)
    owner = table.piece(bomb["piece"])
    handful = with_morale(Handful.of("Attack", figures(owner, table.rules).skill + BOMB_CLASS), owner)

    def begin() -> str:
        table.marks["bombs"].remove(bomb)
        return f"{bomb_name(table, bomb)} went off."

    return _blast(move, owner, handful, move.answers["caught"], begin)


def _remotes(move: Move) -> dict[str, str]:
    own = [bomb for bomb in move.table.marks["bombs"] if bomb["piece"] == move.piece.key]
    return {bomb["key"]: bomb_name(move.table, bomb) for bomb in own if not bomb["timed"]}


def _remote_asks(move: Move) -> Sequence[Ask]:
    options = _remotes(move)
    return [Ask("bomb", "Which bomb", "choice", next(iter(options)), options=options), *_blast_asks(move)]


def set_off(move: Move) -> Deed:
    blast = _bomb_blast(move, move.answers["bomb"])
    return acting(move, blast.apply, blast.checks, blast.working)


def _fuse_asks(move: Move) -> Sequence[Ask]:
    caught, *others = _blast_asks(move)
    bomb = keyed(move.table.marks["bombs"], move.table.owed[0].marks["bomb"])
    return [replace(caught, label=f"Within {BLAST} studs of {bomb_name(move.table, bomb)}"), *others]


def go_off(move: Move) -> Deed:
    return _bomb_blast(move, move.table.owed[0].marks["bomb"])


def _where(move: Move) -> Sequence[Ask]:
    return [Ask("where", "Where it is", "text", most=60, hint="A reminder, such as “by the gate”.")]


def _has_bombs(move: Move) -> bool:
    return actor(move).bombs


EXPLOSIONS = (
    Action(
        "grenade", "Throw a grenade", "K6", throw_grenade, _grenade_asks, lambda move: actor(move).grenades
    ),
    Action("time-bomb", "Place a time bomb", "K6", lambda move: _place(move, True), _where, _has_bombs),
    Action("remote-bomb", "Place a remote bomb", "K6", lambda move: _place(move, False), _where, _has_bombs),
    Action(
        "set-off", "Set off a remote bomb", "K6", set_off, _remote_asks, lambda move: bool(_remotes(move))
    ),
    Action(
        "time-bomb-blast",
        "The time bomb goes off",
        "K6",
        go_off,
        _fuse_asks,
        by_piece=False,
        only_when_owed=True,
    ),
)
