"""W8: what becomes of a destroyed transport's passengers."""

from collections.abc import Sequence

from playbook.skirmish.actions import Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Owed, Piece, Table
from playbook.starwars.cards import cm
from playbook.starwars.rolls import infantry_crash, vehicle_crash
from playbook.starwars.tables import ALL_LIVE, HALF_LIVE, HATCH_REACH, VEHICLE_LIVES
from playbook.starwars.transports import by_kind
from playbook.words import counted, listed


def owe_crashes(table: Table) -> str:
    """For every wreck that still holds someone, however it came to be one."""
    known = {owed.marks.get("wreck") for owed in table.owed}
    holding = {piece.aboard for piece in table.standing()} - known
    wrecks = [piece for piece in table.pieces if piece.fallen and piece.key in holding]
    table.owed += [Owed("crash", wreck.side, {"wreck": wreck.key}) for wreck in wrecks]
    return " ".join(
        f"{table.side(each.side).name} must roll for those aboard {each.name}." for each in wrecks
    )


def _wreck(move: Move) -> Piece:
    return move.table.piece(move.table.owed[0].marks["wreck"])


def _half(infantry: Sequence[Piece]) -> int:
    return (len(infantry) + 1) // 2


def crash(move: Move) -> Deed:
    table, wreck = move.table, _wreck(move)
    infantry, vehicles = by_kind(table, wreck)
    checks, working = [], [f"One die decides for all aboard {wreck.name}."]
    if infantry:
        checks.append(infantry_crash())
        working.append(
            f"Of {len(infantry)} infantry, all live on {ALL_LIVE}–6, "
            f"and {_half(infantry)} on {HALF_LIVE}–{ALL_LIVE - 1}."
        )
    if vehicles:
        checks.append(vehicle_crash())
        working.append(f"A vehicle lives on {VEHICLE_LIVES}–6.")

    def apply(result: Result) -> str:
        fate = result.outcomes.get("infantry")
        living = list(vehicles) if result.outcomes.get("vehicle") == "lives" else []
        if fate != "half" or len(infantry) == 1:
            return _settle(wreck, infantry + vehicles, living if fate == "none" else infantry + living)
        table.owed.insert(1, Owed("survivors", wreck.side, {"wreck": wreck.key}))
        pick = f"{move.side.name} must pick {_half(infantry)} of the {len(infantry)} infantry to live."
        return f"{_settle(wreck, vehicles, living)} {pick}".strip()

    return Deed(apply, checks, " ".join(working))


def survivor_asks(move: Move) -> Sequence[Ask]:
    infantry = move.table.passengers(_wreck(move))
    options, label = piece_options(move.table, infantry), f"Pick {_half(infantry)} to live"
    return (Ask("survivors", label, "choices", required=True, options=options, rule="W8"),)


def survivors(move: Move) -> Deed:
    wreck = _wreck(move)
    infantry = move.table.passengers(wreck)
    living = [each for each in infantry if each.key in move.answers["survivors"]]
    if len(living) != _half(infantry):
        message = f"Pick {counted(_half(infantry), 'survivor')} of the {len(infantry)}, not {len(living)}."
        move.forbid("wrong-count", message, "W8", "survivors")
    return Deed(lambda result: _settle(wreck, infantry, living))


def _settle(wreck: Piece, passengers: Sequence[Piece], living: Sequence[Piece]) -> str:
    lost = [each for each in passengers if each not in living]
    for each in passengers:
        each.aboard = None
    for each in lost:
        each.fall(wreck.by)
    sentences = []
    if living:
        names = listed(each.name for each in living)
        sentences.append(f"{names} survived: stand survivors within {cm(HATCH_REACH)} of the wreck.")
    if lost:
        sentences.append(f"{listed(each.name for each in lost)} went down with {wreck.name}.")
    return " ".join(sentences)
