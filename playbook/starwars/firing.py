"""W3 to W6: firing at a unit, or at a spot."""

from collections.abc import Sequence
from dataclasses import replace

from playbook.refusal import invalid
from playbook.skirmish.actions import Deed, Move, Result, piece_options
from playbook.skirmish.asks import Ask
from playbook.skirmish.table import Piece
from playbook.starwars.cards import FARTHEST, Weapon, cm, weapons_of
from playbook.starwars.rolls import COVER, cover_that_counts, damage_check, damage_dealt, walled_off
from playbook.starwars.tables import FULL_COVER, INFANTRY, PART_COVER, PAST_COVER
from playbook.starwars.turns import done, record, rounds_left
from playbook.words import counted

DISTANCE = Ask(
    "distance",
    "Distance (cm)",
    "number",
    required=True,
    most=FARTHEST,
    hint="Measure from the weapon.",
    rule="W3",
)
UNSEEN = Ask(
    "unseen", "It is out of sight", "flag", hint="Artillery and bombs need no sight.", extra=True, rule="W3"
)


def blast_weapons(piece: Piece) -> list[Weapon]:
    return [weapon for weapon in weapons_of(piece.profile) if weapon.kind.blasts]


def shot_asks(move: Move) -> Sequence[Ask]:
    others = [piece for piece in _exposed(move) if piece is not move.piece]
    target = Ask("target", "Target", "choice", required=True, options=piece_options(move.table, others))
    weapon = _weapon_ask(move.piece, weapons_of(move.piece.profile))
    blast = _blast_asks(move, "Also in the blast", extra=True) if blast_weapons(move.piece) else []
    return (target, DISTANCE, weapon, COVER, *blast, UNSEEN)


def spot_asks(move: Move) -> Sequence[Ask]:
    weapon = _weapon_ask(move.piece, blast_weapons(move.piece))
    return (DISTANCE, weapon, *_blast_asks(move, "In the blast", extra=False), UNSEEN)


def _exposed(move: Move) -> list[Piece]:
    """Enemies first. Passengers share their transport's fate (W8)."""
    outside = [piece for piece in move.table.standing() if not piece.aboard]
    return sorted(outside, key=lambda piece: piece.side == move.side.key)


def _weapon_ask(piece: Piece, weapons: list[Weapon]) -> Ask:
    first = next((weapon for weapon in weapons if rounds_left(piece, weapon)), weapons[0])
    options = {
        weapon.key: f"{weapon.name}{'' if rounds_left(piece, weapon) else ' (fired)'}: {weapon.figures}"
        for weapon in weapons
    }
    return Ask("weapon", "Weapon", "choice", first.key, options=options, extra=len(weapons) == 1, rule="W3")


def _blast_asks(move: Move, label: str, extra: bool) -> list[Ask]:
    exposed, hint = _exposed(move), "Each rolls for itself, friends too."
    options = piece_options(move.table, exposed)
    asks = [Ask("caught", label, "choices", options=options, hint=hint, extra=extra, rule="W6")]
    infantry = piece_options(move.table, (piece for piece in exposed if piece.kind == INFANTRY))
    if infantry and not all(weapon.kind.lobbed for weapon in blast_weapons(move.piece)):
        hint = f"A missile cannot reach infantry behind {FULL_COVER} or more: leave them out of both lists."
        label = f"{label}, but behind {PART_COVER} or {FULL_COVER - 1} blocks"
        asks.append(Ask("covered", label, "choices", options=infantry, hint=hint, extra=True, rule="W5"))
    return asks


def fire(move: Move) -> Deed:
    piece, table = move.piece, move.table
    weapon = weapons_of(piece.profile)[int(move.answers["weapon"]) - 1]
    _check_shot(move, weapon)
    covers = _covers(move, weapon)
    struck = [table.piece(key) for key in covers]
    if len(struck) == 1:
        checks = [damage_check(weapon.kind, covers[struck[0].key])]
    else:
        checks = [damage_check(weapon.kind, covers[each.key], each.key, each.name) for each in struck]
    labels = {
        "miss": "Miss",
        "half": f"Half: {damage_dealt(weapon.damage, 'half')} damage",
        "full": f"Full: {weapon.damage} damage",
    }
    checks = [replace(check, outcomes=labels) for check in checks]
    aim = table.piece(move.answers["target"]).name if "target" in move.answers else "a spot"

    def apply(result: Result) -> str:
        fired = done(piece, "fired") or {}
        record(piece, "fired", fired | {weapon.key: fired.get(weapon.key, 0) + 1})
        fates = [
            _strike(each, damage_dealt(weapon.damage, result.outcomes[check.name]), piece.side)
            for each, check in zip(struck, checks, strict=True)
        ]
        shot = f"{piece.name} fired its {weapon.name} at {aim}, {cm(move.answers['distance'])} away."
        return " ".join([shot, *(fates or ["Nobody was in the blast."])])

    return Deed(apply, checks, _working(weapon, max(covers.values(), default=0)))


def _check_shot(move: Move, weapon: Weapon) -> None:
    piece, distance = move.piece, move.answers["distance"]
    if done(piece, "ferried"):
        move.forbid("ferried", f"{piece.name} has loaded or unloaded, so it cannot attack this turn.", "W7")
    if done(piece, "got-off"):
        move.forbid("just-unloaded", f"{piece.name} has just got off, so it cannot attack this turn.", "W7")
    if not rounds_left(piece, weapon):
        message = (
            f"{piece.name}’s {weapon.name} has fired its {counted(weapon.rounds, 'round')} for this turn."
        )
        move.forbid("no-rounds-left", message, "W3", "weapon")
    if distance > weapon.range:
        message = f"{piece.name}’s {weapon.name} reaches {cm(weapon.range)}, not {cm(distance)}."
        move.forbid("out-of-range", message, "W3", "distance")
    if move.answers["unseen"] and not weapon.kind.lobbed:
        message = "Only artillery and bombs can fire at what is out of sight."
        move.forbid("no-line-of-sight", message, "W3", "unseen")


def _covers(move: Move, weapon: Weapon) -> dict[str, int]:
    """Everyone who is rolled for, the target first, with the blocks of cover that count for each."""
    answers, table = move.answers, move.table
    blocks = dict.fromkeys(answers.get("caught", []), 0) | dict.fromkeys(
        answers.get("covered", []), PART_COVER
    )
    if blocks and not weapon.kind.blasts:
        message = f"{weapon.name} has no blast. Pick another weapon, or untick those in the blast."
        raise invalid(message, "caught" if answers["caught"] else "covered", "W6")
    if target := answers.get("target"):
        blocks = {target: max(answers["cover"], blocks.pop(target, 0))} | blocks
    covers = {
        key: cover_that_counts(weapon.kind, table.piece(key).kind, high) for key, high in blocks.items()
    }
    if target and covers[target] >= FULL_COVER:
        move.forbid("no-line-of-sight", walled_off(table.piece(target).name, covers[target]), "W5", "cover")
    return covers


def _strike(target: Piece, damage: int, by: str) -> str:
    if not damage:
        return f"{target.name} is unharmed."
    target.hurt(damage, by)
    fate = "is destroyed" if target.fallen else f"has {target.hp_left} HP left"
    return f"{target.name} took {damage} damage, and {fate}."


def _working(weapon: Weapon, cover: int) -> str:
    kind = weapon.kind
    half = f"half damage on {kind.half}–{kind.full - 1}, and " if kind.half < kind.full else ""
    working = f"{weapon.name}: {half}full damage on {kind.full}–6."
    if cover >= PART_COVER:
        working += f" To reach infantry in cover takes a roll of {PAST_COVER} or more first."
    if kind.blasts:
        working += f" Tick everyone within {cm(weapon.blast)} of the spot as in the blast."
    return working
