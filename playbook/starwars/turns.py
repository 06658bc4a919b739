"""W2 and W3: who plays when, and what a unit has done in this turn."""

from collections.abc import Sequence
from typing import Any

from playbook.skirmish.actions import Deed, Move, Result
from playbook.skirmish.dice import Check, Throw
from playbook.skirmish.table import Owed, Piece, Side, Table
from playbook.starwars.cards import Weapon, weapons_of
from playbook.words import listed

MOST_COMPARED = 4  # the odds of going first take 6 ** sides steps


def done(piece: Piece, what: str) -> Any:
    """In this turn: `moved` (cm), `fired` (rounds by weapon), `ferried` or `got-off`."""
    return piece.marks.get("turn", {}).get(what)


def record(piece: Piece, what: str, value: Any = True) -> None:
    piece.marks.setdefault("turn", {})[what] = value


def move_left(piece: Piece) -> float:
    # Rounded, so that parts such as 0.1 and 0.2 add up as they do on a ruler.
    left: float = round(piece.profile["move"] - (done(piece, "moved") or 0), 6)
    return max(left, 0)


def rounds_left(piece: Piece, weapon: Weapon) -> int:
    fired: dict[str, int] = done(piece, "fired") or {}
    return max(weapon.rounds - fired.get(weapon.key, 0), 0)


def ready_weapons(piece: Piece) -> list[Weapon]:
    return [weapon for weapon in weapons_of(piece.profile) if rounds_left(piece, weapon)]


def next_turn(table: Table) -> str:
    for piece in table.pieces:
        piece.marks.pop("turn", None)
    new_round = table.pass_turn()
    begins = f"Round {table.round} begins. " if new_round else ""
    return f"{begins}It is the turn of {table.side(table.turn).name}."


def end_turn(move: Move) -> Deed:
    return Deed(lambda result: f"{move.side.name} ended the turn. {next_turn(move.table)}")


def owe_opening(table: Table, keys: list[str]) -> None:
    table.owed.append(Owed("opening", keys[0], {"sides": keys}))


def drop_conceded(table: Table) -> None:
    """W2: a side that concedes leaves the roll for the order, and one side alone needs no roll."""
    for owed in [each for each in table.owed if each.action == "opening"]:
        keys = [key for key in owed.marks["sides"] if not table.side(key).conceded]
        if len(keys) < 2:
            table.owed.remove(owed)
        else:
            owed.side, owed.marks["sides"] = keys[0], keys


def opening(move: Move) -> Deed:
    """W2. Sides that tie stand together in the order, and roll again for those places alone."""
    table = move.table
    rolling = [table.side(key) for key in table.owed[0].marks["sides"]]

    def apply(result: Result) -> str:
        faces, places = result.faces, sorted(map(table.sides.index, rolling))
        ranked = sorted(rolling, key=lambda side: -faces[side.key])
        for place, side in zip(places, ranked, strict=True):
            table.sides[place] = side
        order = table.sides_left()
        table.turn = order[0].key
        sentences = [listed(f"{side.name} rolled {faces[side.key]}" for side in rolling) + "."]
        for face in sorted(set(faces.values()), reverse=True):
            tied = [side for side in ranked if faces[side.key] == face]
            if len(tied) > 1:
                owe_opening(table, [side.key for side in tied])
                sentences.append(f"{listed(side.name for side in tied)} tie, and roll again.")
        if len(table.owed) == 1:
            sentences.append(f"The order of play is {', then '.join(side.name for side in order)}.")
        return " ".join(sentences)

    return Deed(apply, _opening_checks(rolling), "Each side rolls a d6, and play runs from the highest down.")


def _opening_checks(sides: Sequence[Side]) -> list[Check]:
    throws = [Throw(side.key, f"d6 for {side.name}", 6) for side in sides]
    if len(sides) > MOST_COMPARED:
        faces = {str(face): f"Rolls {face}" for face in range(1, 7)}
        return [Check(throw.name, throw.label, [throw], lambda die: str(die), faces) for throw in throws]

    def highest(*dice: int) -> str:
        return "tie" if dice.count(max(dice)) > 1 else f"first-{sides[dice.index(max(dice))].key}"

    outcomes = {"tie": "A tie"} | {f"first-{side.key}": side.name for side in sides}
    return [Check("highest", "Who rolls highest", throws, highest, outcomes)]
