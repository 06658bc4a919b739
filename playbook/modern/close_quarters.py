"""What figures do by hand: fights (N7), first aid (N9) and feats (N1)."""

from collections.abc import Sequence

from playbook.modern import checks, tables
from playbook.modern.profiles import inches, is_figure
from playbook.modern.tracking import check_able, check_action, exposed, fell, use, used
from playbook.skirmish.actions import Action, Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Piece
from playbook.words import counted


def _check_reach(move: Move, reach: float, rule: str) -> None:
    if move.answers["distance"] > reach:
        move.forbid("out-of-range", f"{move.piece.name} must be within {inches(reach)}.", rule, "distance")


def _melee_asks(move: Move) -> Sequence[Ask]:
    figures = exposed(move, lambda piece: is_figure(piece) and piece is not move.piece)
    return Ask("target", "Target", "choice", required=True, options=figures), checks.DISTANCE, checks.BEHIND


def melee(move: Move) -> Deed:
    table, piece, target = move.table, move.piece, move.table.piece(move.answers["target"])
    check_action(move)
    _check_reach(move, tables.SWORD_REACH if piece.profile["blade"] == "sword" else tables.REACH, "N7")
    given = move.answers | {
        "attacker_weapon": piece.profile["blade"],
        "defender_weapon": target.profile["blade"],
    }

    def apply(result: Result) -> str:
        use(piece, "actions")
        said, outcome = f"{piece.name} fought {target.name} hand to hand", result.outcomes["melee"]
        if outcome == "tie":
            return f"{said}: a tie."
        if outcome == "attacker":
            return f"{said}, and won. {fell(table, [target], piece.side)}"
        return f"{said}, and lost. {fell(table, [piece], target.side)}"

    attack, defence = checks.melee_bonuses(given)
    working = (
        f"The attacker adds {attack}, and the defender {defence or 'nothing'}. The higher kills the other."
    )
    return Deed(apply, [checks.melee_check(given, table.rules)], working)


def _patients(move: Move) -> list[Piece]:
    return [it for it in move.table.pieces if it.fallen and it.side == move.side.key and is_figure(it)]


def _revive_asks(move: Move) -> Sequence[Ask]:
    options = piece_options(move.table, _patients(move))
    return Ask("target", "Fallen figure", "choice", required=True, options=options), checks.DISTANCE


def revive(move: Move) -> Deed:
    rules, medic, patient = move.table.rules, move.piece, move.table.piece(move.answers["target"])
    check_able(move)
    if used(medic, "revives") >= rules["revives"]:
        tries = counted(rules["revives"], "try", "tries")
        move.forbid("no-actions", f"{medic.name} has had its {tries} at first aid this turn.", "N9")
    _check_reach(move, rules["revive_reach"], "N9")

    def apply(result: Result) -> str:
        use(medic, "revives")
        if result.outcomes["revive"] == "failure":
            return f"{medic.name} could not revive {patient.name}."
        patient.mend(patient.hp)
        return f"{medic.name} revived {patient.name}."

    return Deed(apply, [checks.revive_check({}, rules)], f"It needs {rules['revive_needs']}.")


def _feat_asks(move: Move) -> Sequence[Ask]:
    hint = "Agree on this before the roll. A feat need not harm anyone."
    return (
        Ask("feat", "The feat", "text", most=120, hint="Such as “leap the gap”."),
        Ask("victims", "Who falls if it succeeds", "choices", options=exposed(move), hint=hint),
    )


def feat(move: Move) -> Deed:
    table, hero = move.table, move.piece
    check_able(move)
    if used(hero, "feats"):
        move.forbid("no-actions", f"{hero.name} has tried a feat this turn.", "N1")

    def apply(result: Result) -> str:
        use(hero, "feats")
        said = f"{hero.name} tried a feat" + (f", “{move.answers['feat']}”," if move.answers["feat"] else "")
        if result.outcomes["feat"] == "failure":
            return f"{said} and failed."
        return (
            f"{said} and did it! {fell(table, map(table.piece, move.answers['victims']), hero.side)}".strip()
        )

    ties = "wins" if table.rules["hero_wins_ties"] else "loses"
    return Deed(apply, [checks.feat_check({}, table.rules)], f"An opponent rolls too. The Hero {ties} a tie.")


MELEE = Action("melee", "Hand to hand", "N7", melee, _melee_asks, lambda move: is_figure(move.piece))
REVIVE = Action(
    "revive",
    "Revive",
    "N9",
    revive,
    _revive_asks,
    lambda move: move.piece.kind == "medic" and bool(_patients(move)),
)
FEAT = Action("feat", "Heroic feat", "N1", feat, _feat_asks, lambda move: move.piece.kind == "hero")
