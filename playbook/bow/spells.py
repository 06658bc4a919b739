"""K10 to K14: the five spells."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from playbook.bow.attacks import attack, distant_asks, hand_saber, saber_options
from playbook.bow.contests import DISTANCE, contest, enemies_first, field_name, keyed, next_key, own_throw
from playbook.bow.figures import FIELD_HEIGHT, FIELD_LENGTH, LIFT
from playbook.bow.healing import patient_ask, treat
from playbook.bow.pieces import figures
from playbook.bow.rolls import Handful
from playbook.bow.turns import acting, actor, said, spells_last
from playbook.refusal import invalid
from playbook.skirmish.actions import Action, Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.dice import Check
from playbook.skirmish.table import Piece
from playbook.words import listed

UNSEEN = Ask("unseen", "The target is out of sight", "flag", extra=True, rule="K10")


def _magic(move: Move) -> Handful:
    return Handful.of("Magic", actor(move).magic)


def _from_afar(move: Move) -> Handful:
    return _magic(move).at(move.answers["distance"], move.table.rules)


def _living_only(move: Move, piece: Piece, rule: str, place: str) -> None:
    if not figures(piece, move.table.rules).living:
        move.forbid(
            "not-living", f"This spell works on the living, and {piece.name} is mechanical.", rule, place
        )


def missile(move: Move) -> Deed:
    return attack(move, "cast a magic missile at", _magic(move), magical=True)


def heal(move: Move) -> Deed:
    _living_only(move, move.table.piece(move.answers["target"]), "K11", "target")
    return treat(move, "cast a heal on", _from_afar(move))


def _field_asks(move: Move) -> Sequence[Ask]:
    table = move.table
    own = [field for field in table.marks["fields"] if table.piece(field["piece"]).side == move.side.key]
    options = {field["key"]: field_name(table, field) for field in own}
    lengthen = Ask("lengthen", "Lengthen", "choice", options=options, hint="Leave it out for a new field.")
    return [DISTANCE, lengthen] if own else [DISTANCE]


def force_field(move: Move) -> Deed:
    table, piece, handful = move.table, move.piece, _from_afar(move)
    roll, lengthen = own_throw(move, handful), move.answers.get("lengthen")
    outcomes = {str(n): f"Power {n}" if n else "Fails" for n in roll.faces}
    check = Check("roll", "The force field", [roll], str, outcomes)
    if lengthen:
        outcomes = {"0": "Fails", "1": f"{FIELD_LENGTH} studs longer"}
        check = replace(check, judge=lambda face: str(min(face, 1)), outcomes=outcomes)

    def apply(result: Result) -> str:
        if not (power := int(result.outcomes["roll"])):
            return f"{piece.name} tried to cast a force field, and failed."
        if lengthen:
            field = keyed(table.marks["fields"], lengthen)
            field["length"] += FIELD_LENGTH
            return f"{piece.name} lengthened the force field to {field['length']} studs."
        field = {"key": next_key(table, "field"), "piece": piece.key, "power": power, "length": FIELD_LENGTH}
        table.marks["fields"].append(field)
        size = f"{FIELD_LENGTH} studs long and {FIELD_HEIGHT} bricks high"
        return f"{piece.name} cast a force field of power {power}, {size}."

    return acting(move, apply, [check], f"{handful}, and nothing resists.")


def _morale_asks(move: Move) -> Sequence[Ask]:
    pieces = enemies_first(move, itself=True)
    friends_first = sorted(pieces, key=lambda piece: piece.side != move.side.key)
    return [
        Ask("raised", "+1 brick on attacks for", "choices", options=piece_options(move.table, friends_first)),
        Ask("lowered", "−1 brick on attacks for", "choices", options=piece_options(move.table, pieces)),
        replace(DISTANCE, label="Distance to the farthest, in studs"),
    ]


def morale(move: Move) -> Deed:
    table, changes = move.table, dict[str, int]()
    for place, change in (("raised", 1), ("lowered", -1)):
        for piece in map(table.piece, move.answers[place]):
            if piece.key in changes:
                raise invalid(f"{piece.name} is ticked for both +1 and −1.", place, "K13")
            _living_only(move, piece, "K13", place)
            changes[piece.key] = change
    if not changes:
        raise invalid("Tick at least one piece.", "raised", "K13")
    pieces = [table.piece(key) for key in changes]
    against = Handful.of(
        "Magic Resistance", sum(figures(each, table.rules).magic_resistance for each in pieces)
    )

    def sway(piece: Piece) -> str:
        played = piece.marks.get("played")
        if played and not (spells_last(table) and piece.side != move.side.key):
            return f"{piece.name} has been played, so it changes nothing."
        piece.marks["morale"] = piece.marks.get("morale", 0) + changes[piece.key]
        change = f"{piece.marks['morale']:+}".replace("-", "−")
        return f"{piece.name} attacks at {change} {'next' if played else 'this'} round."

    what = (
        f"sway {listed(piece.name for piece in pieces)}" if len(pieces) < 4 else f"sway {len(pieces)} pieces"
    )
    return contest(
        move,
        what,
        _from_afar(move),
        "The targets",
        against,
        lambda won: said(*map(sway, pieces)) if won else "",
    )


def _lift_asks(move: Move) -> Sequence[Ask]:
    pieces = piece_options(move.table, enemies_first(move, itself=True))
    options = saber_options(move.table) | pieces | {"object": "A loose object"}
    return [
        Ask("target", "Target", "choice", required=True, options=options),
        DISTANCE,
        Ask("moved", "Studs to move it", "number", hint=f"Up to {LIFT}.", extra=True),
        Ask("blocked", "A wall is in the way, or the spot is not clear", "flag", extra=True),
    ]


def telekinesis(move: Move) -> Deed:
    table, key, moved = move.table, move.answers["target"], move.answers["moved"]
    if (moved or 0) > LIFT:
        move.forbid("too-far", f"Telekinesis moves its target {LIFT} studs at most.", "K14", "moved")
    if move.answers["blocked"]:
        move.forbid("blocked", "Telekinesis needs a clear spot, and no wall on the way.", "K14", "blocked")
    saber = key in saber_options(table)
    name, against = "a light saber" if saber else "a loose object", Handful.of("", table.rules["lift_object"])
    if not saber and key != "object":
        target = table.piece(key)
        figure = table.rules["lift_vehicle" if target.kind == "vehicle" else "lift_piece"]
        label = {"hp": "full HP", "magic_resistance": "Magic Resistance"}.get(figure, "")
        name, against = target.name, Handful.of(label, getattr(figures(target, table.rules), figure, 0))

    def then(won: bool) -> str:
        if not won:
            return ""
        if saber:
            lying = keyed(table.marks["sabers"], key)
            if (
                move.answers["distance"] <= (LIFT if moved is None else moved)
                and move.piece.kind != "vehicle"
            ):
                hand_saber(table, move.piece, lying)
                return f"It flies to {move.piece.name}’s hand."
            lying["lies"] = f"moved by {move.piece.name}"
        return f"Move it {f'up to {LIFT}' if moved is None else f'{moved:g}'} studs, turned any way."

    return contest(move, f"lift {name}", _from_afar(move), "The target", against, then)


def _spell(
    key: str,
    label: str,
    rule: str,
    switch: str,
    plan: Callable[[Move], Deed],
    asks: Callable[[Move], Sequence[Ask]],
) -> Action:
    """K10."""

    def known(move: Move) -> bool:
        return bool(move.table.rules["spells"] and move.table.rules[switch] and actor(move).magic)

    def cast(move: Move) -> Deed:
        if move.answers["unseen"]:
            move.forbid("no-line-of-sight", "A spell needs its target in sight.", "K10", "unseen")
        return plan(move)

    return Action(key, label, rule, cast, lambda move: [*asks(move), UNSEEN], known)


MISSILE = _spell("missile", "Magic missile", "K11", "missiles", missile, distant_asks)
SPELLS = (
    _spell(
        "heal", "Distant heal", "K11", "distant_healing", heal, lambda move: [patient_ask(move), DISTANCE]
    ),
    _spell("force-field", "Force field", "K12", "fields", force_field, _field_asks),
    _spell("morale", "Morale spell", "K13", "morale", morale, _morale_asks),
    _spell("telekinesis", "Telekinesis", "K14", "telekinesis", telekinesis, _lift_asks),
)
