"""K3 and K9: getting HP back."""

from collections.abc import Sequence

from playbook.bow.contests import enemies_first, own_throw, score, target_ask
from playbook.bow.rolls import Handful, healing_check
from playbook.bow.turns import acting, actor, close, wounds
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.asks import Ask


def patient_ask(move: Move) -> Ask:
    pieces = enemies_first(move, itself=True)
    pieces.sort(key=lambda piece: (piece.side != move.side.key, not piece.damage))
    return target_ask(move, pieces, "Patient")


def treat(move: Move, verb: str, handful: Handful) -> Deed:
    patient, rules = move.table.piece(move.answers["target"]), move.table.rules
    if not wounds(move, patient):
        move.forbid("unhurt", f"{patient.name} has no damage to remove.", "K3", "target")
    against = Handful.of("full HP", patient.hp)
    throws = own_throw(move, handful), against.throw("resist", f"{patient.name}’s HP", rules)
    check = healing_check(patient.name, *throws, wounds(move, patient), rules)

    def apply(result: Result) -> str:
        removed = int(result.outcomes["roll"])
        patient.mend(removed)
        effect = f"{patient.name} is back to {patient.hp_left} HP." if removed else "It did no good."
        return f"{move.piece.name} {verb} {patient.name}, {score(result)}. {effect}"

    return acting(move, apply, [check], f"{handful} against {against}.")


def repair(move: Move) -> Deed:
    return treat(move, "worked on", Handful.of("Repair", actor(move).repair))


def _bed(move: Move) -> Sequence[Ask]:
    return [Ask("driving", "It is driving", "flag"), Ask("cramped", "It has no room to lie down", "flag")]


def sleep(move: Move) -> Deed:
    piece = move.piece
    if move.answers["driving"]:
        move.forbid("driving", f"{piece.name} cannot sleep while driving.", "K9", "driving")
    if move.answers["cramped"]:
        move.forbid("no-room", f"{piece.name} needs room to lie down.", "K9", "cramped")
    if piece.marks.get("used"):
        move.forbid("has-acted", f"Sleep takes a whole turn, and {piece.name} has already acted.", "K9")

    def apply(result: Result) -> str:
        piece.marks["asleep"] = piece.damage
        close(piece)
        return f"{piece.name} went to sleep."

    return acting(move, apply)


HEALING = (
    Action(
        "repair",
        "Heal or repair",
        "K3",
        repair,
        lambda move: [patient_ask(move)],
        lambda move: actor(move).repair > 0,
    ),
    Action(
        "sleep", "Sleep", "K9", sleep, _bed, lambda move: move.table.rules["sleep"] and actor(move).living
    ),
)
