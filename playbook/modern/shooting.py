"""N3 to N5 at the table: one d10, held against everything that the shot reaches."""

from collections.abc import Sequence

from playbook.modern.checks import DISTANCE, Shot, threshold_check
from playbook.modern.explosives import chain, charges_ask
from playbook.modern.profiles import inches, is_figure, weapons_of
from playbook.modern.tables import Weapon
from playbook.modern.tracking import check_action, exposed, fell, use, used
from playbook.refusal import invalid
from playbook.skirmish.actions import Action, Deed, Move, Result
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Piece, Table
from playbook.words import listed

SPOT = "spot"


def shots_left(table: Table, piece: Piece) -> dict[str, int]:
    """A figure spends an action on any weapon; each of a vehicle's weapons fires by itself."""
    weapons = weapons_of(piece, table.rules)
    if is_figure(piece):
        return dict.fromkeys(weapons, max(table.rules["actions"] - used(piece, "actions"), 0))
    return {key: max(weapon.shots - used(piece, key), 0) for key, weapon in weapons.items()}


def _asks(move: Move) -> Sequence[Ask]:
    weapons, left = weapons_of(move.piece, move.table.rules), shots_left(move.table, move.piece)
    ready = next((key for key in weapons if left[key]), next(iter(weapons)))
    explosive = any(weapon.explosive for weapon in weapons.values())
    targets = exposed(move, lambda piece: piece is not move.piece)
    targets |= {SPOT: "A spot on the ground"} if explosive else {}
    labels = {key: weapon.label for key, weapon in weapons.items()}
    asks = [
        Ask("target", "Target", "choice", required=True, options=targets),
        DISTANCE,
        Ask("weapon", "Weapon", "choice", ready, options=labels, extra=len(weapons) == 1),
    ]
    if blasts := {key: weapon for key, weapon in weapons.items() if weapon.blast}:
        reach = listed((f"{inches(it.blast)} for the {it.label.lower()}" for it in blasts.values()), "or")
        hint = f"Everyone near the target, friends too: within {reach}."
        rare = ready not in blasts
        asks.append(Ask("others", "Also caught", "choices", options=exposed(move), hint=hint, extra=rare))
    return [*asks, *(charges_ask(move.table, "Charges in the blast") if explosive else [])]


def _aim(move: Move, target: Piece | None) -> Shot:
    given = {
        "weapon": move.answers["weapon"],
        "distance": move.answers["distance"],
        "from_vehicle": move.piece.aboard is not None,
        "targeting": move.piece.profile.get("targeting"),
    }
    if target:
        given |= {worn: target.profile.get(worn) for worn in ("vest", "shield")}
        given |= {"at_passenger": target.aboard is not None, "vehicle_armor": target.profile.get("armour")}
    return Shot(given, move.table.rules)


def _reached(move: Move, weapon: Weapon) -> list[Piece]:
    answers, name = move.answers, weapon.label.lower()
    if answers.get("others") and not weapon.blast:
        raise invalid(f"A {name} hits its target alone. Untick the others, or change weapon.", "others", "N3")
    if answers.get("charges") and not weapon.explosive:
        raise invalid(f"A {name} has no blast to set off a charge.", "charges", "N8")
    if answers["target"] == SPOT and not weapon.explosive:
        raise invalid(f"A {name} is aimed at a piece, not at a spot.", "target", "N3")
    keys = dict.fromkeys([answers["target"], *answers.get("others", [])])
    return [move.table.piece(key) for key in keys if key != SPOT]


def shoot(move: Move) -> Deed:
    table, piece, key = move.table, move.piece, move.answers["weapon"]
    ground, charges = _aim(move, None), move.answers.get("charges", [])
    weapon = ground.weapon
    reached = _reached(move, weapon)
    check_action(move)
    if not is_figure(piece) and not shots_left(table, piece)[key]:
        move.forbid(
            "no-shots", f"{piece.name} has fired its {weapon.label.lower()} this turn.", "N6", "weapon"
        )
    shots = [_aim(move, target) for target in reached]
    for each in {it.code: it for shot in (ground, *shots) for it in shot.refusals()}.values():
        move.forbid(each.code, each.message, str(each.rule), each.field)
    at_spot = move.answers["target"] == SPOT
    aimed = ground if at_spot else shots[0]
    checks = [shot.check(each.key, each.name, aimed) for shot, each in zip(shots, reached, strict=True)]
    if charges or not reached:
        checks.append(threshold_check(SPOT, "The spot", aimed.to_hit, {"miss": "Miss", "hit": "Hit"}))

    def apply(result: Result) -> str:
        use(piece, "actions" if is_figure(piece) else key)
        outcomes, aim = result.outcomes, "a spot" if at_spot else reached[0].name
        hit = any(outcome != "miss" for outcome in outcomes.values())
        said = [
            f"{piece.name} fired a {weapon.label.lower()} at {aim} from {inches(ground.distance)}: "
            f"a {'hit' if hit else 'miss'}.",
            fell(table, [each for each in reached if outcomes[each.key] == "kill"], move.side.key),
        ]
        if unhurt := [each.name for each in reached if outcomes[each.key] == "hit" and not each.fallen]:
            said.append(f"It does not get through to {listed(unhurt)}.")
        if outcomes.get(SPOT) == "hit":
            said.append(chain(table, charges, weapon.blast, move.side.key, "where the shot landed"))
        return " ".join(filter(None, said))

    working = aimed.working()
    if weapon.blast and not move.answers["others"]:
        working += f" Tick anyone else within {inches(weapon.blast)} under “Also caught”."
    return Deed(apply, checks, working)


SHOOT = Action(
    "shoot", "Shoot", "N4", shoot, _asks, lambda move: bool(weapons_of(move.piece, move.table.rules))
)
