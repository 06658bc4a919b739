"""K2: each piece is played once a round. What lasts a turn or a round ends here."""

from collections.abc import Callable, Sequence

from playbook.bow.pieces import Figures, figures
from playbook.skirmish.actions import Deed, Move, Result
from playbook.skirmish.dice import Check
from playbook.skirmish.table import Marks, Owed, Piece, Table


def actor(move: Move) -> Figures:
    return figures(move.piece, move.table.rules)


def said(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def spells_last(table: Table) -> bool:
    """K10: until the caster's side next plays, rather than until the round ends."""
    return bool(table.rules["lasting_spells"] and not table.rules["alternate"])


def actions_left(table: Table, piece: Piece) -> int:
    used: int = piece.marks.get("used", 0)
    return 0 if piece.marks.get("played") else figures(piece, table.rules).actions - used


def asleep(move: Move, piece: Piece) -> bool:
    """The piece that acts wakes first."""
    return "asleep" in piece.marks and piece is not move.actor


def wounds(move: Move, piece: Piece) -> int:
    """Its damage by the time that this move takes effect."""
    return max(piece.damage - (piece is move.actor and _rested(piece)), 0)


def _rested(piece: Piece) -> bool:
    return "asleep" in piece.marks and not piece.marks.get("played")


def _wake(piece: Piece) -> str:
    """K9."""
    rested = _rested(piece) and piece.damage
    if piece.marks.pop("asleep", None) is None:
        return ""
    piece.mend(1 if rested else 0)
    return f"{piece.name} woke" + (", 1 HP better." if rested else ".")


def close(piece: Piece) -> None:
    piece.marks["played"] = True
    piece.marks.pop("morale", None)


def _under_way(move: Move) -> list[Piece]:
    others = [piece for piece in move.table.standing(move.side.key) if piece is not move.actor]
    return [piece for piece in others if piece.marks.get("used") and not piece.marks.get("played")]


def _fuses(table: Table) -> list[Marks]:
    """K6: the time bombs that go off this round."""
    return [bomb for bomb in table.marks["bombs"] if bomb["timed"] and bomb["round"] < table.round]


def acting(
    move: Move, apply: Callable[[Result], str], checks: Sequence[Check] = (), working: str = ""
) -> Deed:
    """A deed that takes one of the piece's actions, and ends the turn of the piece before it."""
    table, piece = move.table, move.piece
    if piece.marks.get("played"):
        move.forbid("played", f"{piece.name} has been played this round.", "K2", "piece")
    elif table.rules["alternate"] and table.marks.get("playing", piece.key) != piece.key:
        move.forbid("one-piece", "A side plays one piece, then ends its turn.", "K2", "piece")
    for other in _under_way(move):
        if any(bomb["piece"] == other.key for bomb in _fuses(table)):
            move.forbid("bomb-due", f"Finish {other.name}’s turn first: its time bomb is due.", "K6", "piece")

    def spend(result: Result) -> str:
        for other in _under_way(move):
            close(other)
        if piece.side == table.turn:
            table.marks["playing"] = piece.key
        piece.marks["used"] = piece.marks.get("used", 0) + 1
        sentence = said(_wake(piece), apply(result))
        if actions_left(table, piece) <= 0:
            close(piece)
        return sentence

    return Deed(spend, checks, working)


def finish_piece(move: Move) -> Deed:
    def apply(result: Result) -> str:
        close(move.piece)
        return f"{move.piece.name} is done for this round."

    return acting(move, apply)


def end_turn(move: Move) -> Deed:
    name = move.table.side(move.table.turn).name
    return Deed(lambda result: said(f"{name} ended the turn.", _close_side(move.table)))


def _close_side(table: Table) -> str:
    """Pieces that were passed over count as played. Piece by piece, that is only so if the side played none."""
    playing, sentences = table.marks.pop("playing", None), []
    one = table.rules["alternate"] and playing and table.standing(table.turn)
    for piece in table.pieces:
        if piece.side == table.turn and not piece.marks.get("played") and (piece.key == playing or not one):
            sentences.append(_wake(piece))
            close(piece)
    table.marks["passing"] = True
    return said(*sentences)


def _owe_blasts(table: Table, round_over: bool) -> str:
    for bomb in _fuses(table):
        placer = table.piece(bomb["piece"])
        if round_over or placer.marks.get("played"):
            side = placer.side if table.standing(placer.side) else table.sides_left()[0].key
            table.owed.append(Owed("time-bomb-blast", side, {"bomb": bomb["key"]}))
            return f"{placer.name}’s time bomb is going off!"
    return ""


def _waiting(table: Table) -> list[str]:
    """The sides with pieces still to play, starting after the side to move."""
    keys = [side.key for side in table.sides]
    after = keys.index(table.turn) + 1
    unplayed = {piece.side for piece in table.standing() if not piece.marks.get("played")}
    return [key for key in keys[after:] + keys[:after] if key in unplayed]


def _new_round(table: Table) -> str:
    table.round, table.turn = table.round + 1, table.sides_left()[0].key
    ending = ("used", "played") if spells_last(table) else ("used", "played", "morale")
    for piece in table.pieces:
        for mark in ending:
            piece.marks.pop(mark, None)
    return f"Round {table.round} begins."


def _fade_fields(table: Table, moved_last: str, new_round: bool) -> str:
    """K12. A side that is out of the fight loses its fields as its turn is skipped."""
    fields = table.marks["fields"]
    if not spells_last(table):
        table.marks["fields"] = [] if new_round else fields
        return "The force fields fade." if fields and new_round else ""
    keys = [side.key for side in table.sides] * 2
    after = keys.index(moved_last) + 1
    reached = keys[after : keys.index(table.turn, after) + 1]
    faded = [field for field in fields if table.piece(field["piece"]).side in reached]
    table.marks["fields"] = [field for field in fields if field not in faded]
    return said(*(f"{table.piece(field['piece']).name}’s force field fades." for field in faded))


def disturb_sleepers(table: Table) -> str:
    """K9. A sleeper's mark is the damage that it had, so that any new damage wakes it."""
    sentences = []
    for piece in table.pieces:
        had = piece.marks.pop("asleep", None)
        if had is not None and piece.damage <= had:
            piece.marks["asleep"] = piece.damage
        elif had is not None and not piece.fallen:
            sentences.append(f"That woke {piece.name}.")
    return said(*sentences)


def move_on(table: Table) -> str:
    """Bombs that are due go off before the turn passes, and so before the round's effects end."""
    if not table.standing(table.turn):
        _close_side(table)
    passing, waiting = table.marks.get("passing", False), _waiting(table)
    if (blast := _owe_blasts(table, passing and not waiting)) or not passing:
        return blast
    del table.marks["passing"]
    moved_last = table.turn
    if waiting:
        table.turn = waiting[0]
    begins = "" if waiting else _new_round(table)
    faded = _fade_fields(table, moved_last, not waiting)
    return said(faded, begins, f"{table.side(table.turn).name} to play.")
