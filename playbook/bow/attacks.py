"""K2, K3 and K7: attacks on one piece, and light sabers."""

from collections.abc import Callable, Sequence

from playbook.bow.contests import (
    DISTANCE,
    defence,
    enemies_first,
    field_name,
    keyed,
    next_key,
    own_throw,
    score,
    target_ask,
    throwing_range,
    with_morale,
    wound,
)
from playbook.bow.figures import SABER_CLASS
from playbook.bow.pieces import sabers_held
from playbook.bow.rolls import Handful, damage_check
from playbook.bow.turns import acting, actor, asleep, said
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Marks, Piece, Table


def close_asks(move: Move) -> list[Ask]:
    asks = [target_ask(move, enemies_first(move)), Ask("cover", "The target is in cover", "flag", rule="K2")]
    if fields := {field["key"]: field_name(move.table, field) for field in move.table.marks["fields"]}:
        asks.append(Ask("field", "The target is behind", "choice", options=fields, rule="K12"))
    return asks


def distant_asks(move: Move) -> list[Ask]:
    target, *others = close_asks(move)
    return [target, DISTANCE, *others]


def field_power(move: Move, field: Marks, piece: Piece, place: str) -> int:
    if move.table.piece(field["piece"]).side != piece.side:
        message = f"A force field guards only its caster’s friends, and {piece.name} is not one."
        move.forbid("not-a-friend", message, "K12", place)
    return int(field["power"])


def attack(
    move: Move,
    verb: str,
    handful: Handful,
    magical: bool = False,
    blaster: bool = False,
    then: Callable[[Piece], str] = lambda target: "",
) -> Deed:
    table, piece, answers = move.table, move.piece, move.answers
    target, power = table.piece(answers["target"]), 0
    if answers.get("field"):
        power = field_power(move, keyed(table.marks["fields"], answers["field"]), target, "field")
    handful = with_morale(handful, piece).at(answers.get("distance", 0), table.rules)
    against = defence(move, target, answers["cover"], power, magical)
    returns = blaster and sabers_held(target, table.rules) > 0 and not asleep(move, target)
    throws = own_throw(move, handful), against.throw("resist", target.name, table.rules)
    check = damage_check("roll", target.name, *throws, target.hp_left, table.rules, returns)

    def apply(result: Result) -> str:
        dealt = int(result.outcomes["roll"])
        if dealt < 0:
            effect = f"The saber sends it back! {wound(piece, -dealt, target.side)}"
        else:
            effect = wound(target, dealt, piece.side)
        return said(f"{piece.name} {verb} {target.name}, {score(result)}.", effect, then(target))

    warning = "A light saber can send blaster fire back." if returns else ""
    return acting(move, apply, [check], said(f"{handful} against {against}.", warning))


def shoot(move: Move) -> Deed:
    its = actor(move)
    handful = Handful.of("Attack", its.skill + its.weapon_class)
    return attack(move, "shot at", handful, blaster=its.weapon == "blaster")


def strike(move: Move) -> Deed:
    its = actor(move)
    weapon_class = max(its.weapon_class, SABER_CLASS * _has_saber(move))
    return attack(move, "struck at", Handful.of("Attack", its.skill + weapon_class))


def hand_saber(table: Table, piece: Piece, saber: Marks) -> None:
    table.marks["sabers"].remove(saber)
    piece.marks["sabers"] = sabers_held(piece, table.rules) + 1


def saber_options(table: Table) -> dict[str, str]:
    return {
        saber["key"]: f"{table.piece(saber['piece']).name}’s light saber, {saber['lies']}"
        for saber in table.marks["sabers"]
    }


def throw_saber(move: Move) -> Deed:
    table, piece = move.table, move.piece
    throwing_range(move, "K7")

    def drop(target: Piece) -> str:
        piece.marks["sabers"] = sabers_held(piece, table.rules) - 1
        lies = f"thrown at {target.name}"
        table.marks["sabers"].append({"key": next_key(table, "saber"), "piece": piece.key, "lies": lies})
        return "The saber lies there."

    handful = Handful.of("Attack", actor(move).skill + SABER_CLASS)
    return attack(move, "threw a light saber at", handful, then=drop)


def _lying(move: Move) -> Sequence[Ask]:
    options = saber_options(move.table)
    return [Ask("saber", "Which saber", "choice", next(iter(options)), options=options)]


def pick_up(move: Move) -> Deed:
    def apply(result: Result) -> str:
        hand_saber(move.table, move.piece, keyed(move.table.marks["sabers"], move.answers["saber"]))
        return f"{move.piece.name} picked up a light saber."

    return acting(move, apply)


def _has_saber(move: Move) -> bool:
    return sabers_held(move.piece, move.table.rules) > 0


def _can_pick_up(move: Move) -> bool:
    return bool(move.table.marks["sabers"]) and move.piece.kind != "vehicle"


SHOOT = Action("shoot", "Shoot", "K3", shoot, distant_asks, lambda move: actor(move).shoots)
ATTACKS = (
    Action("strike", "Close attack", "K2", strike, close_asks),
    Action("throw-saber", "Throw the saber", "K7", throw_saber, distant_asks, _has_saber),
    Action("pick-up", "Pick up a saber", "K7", pick_up, _lying, _can_pick_up),
)
