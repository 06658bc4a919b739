"""What the dice decide, for the tracker and the odds page alike."""

from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.dice import Check, Throw
from playbook.skirmish.game import Question
from playbook.starwars import tables
from playbook.starwars.cards import KIND_OPTIONS
from playbook.starwars.tables import FULL_COVER, INFANTRY, PART_COVER, PAST_COVER, WEAPON_KINDS, WeaponKind

DAMAGE = {"miss": "Miss", "half": "Half damage", "full": "Full damage"}
CRASH_DIE = Throw("die", "The d6", 6)
COVER = Ask(
    "cover",
    "Cover (blocks)",
    "whole",
    0,
    hint=f"Infantry only, from {PART_COVER} up.",
    rule="W5",
)


def cover_that_counts(weapon: WeaponKind, target_kind: str, blocks: int) -> int:
    """W5."""
    return blocks if target_kind == INFANTRY and not weapon.lobbed else 0


def damage_check(weapon: WeaponKind, cover: int, name: str = "shot", whose: str = "") -> Check:
    """W4, after W5's roll to get past any cover. In a blast, each unit's check has its own name and dice."""
    prefix, suffix = (f"{name}-", f" for {whose}") if whose else ("", "")
    label, past = whose or "The shot", f"{prefix}cover"

    def damage(die: int) -> str:
        return "full" if die >= weapon.full else "half" if die >= weapon.half else "miss"

    if cover < PART_COVER:
        return Check(name, label, [Throw(f"{prefix}die", f"Damage d6{suffix}", 6)], damage, DAMAGE)
    throws = [
        Throw(past, f"Cover d6{suffix}", 6),
        Throw(f"{prefix}die", f"Damage d6{suffix}", 6, only_if=lambda faces: faces[past] >= PAST_COVER),
    ]
    return Check(
        name, label, throws, lambda first, die: damage(die) if first >= PAST_COVER else "miss", DAMAGE
    )


def damage_dealt(damage: int, outcome: str) -> int:
    return {"miss": 0, "half": (damage + 1) // 2, "full": damage}[outcome]


def walled_off(who: str, blocks: int) -> str:
    return f"{who} cannot be seen behind {blocks} blocks. Only artillery and bombs reach past {FULL_COVER} or more."


def infantry_crash() -> Check:
    """W8."""

    def judge(die: int) -> str:
        return "all" if die >= tables.ALL_LIVE else "half" if die >= tables.HALF_LIVE else "none"

    outcomes = {"none": "None live", "half": "Half live", "all": "All live"}
    return Check("infantry", "The infantry aboard", [CRASH_DIE], judge, outcomes)


def vehicle_crash() -> Check:
    """W8."""

    def judge(die: int) -> str:
        return "lives" if die >= tables.VEHICLE_LIVES else "lost"

    return Check("vehicle", "The vehicle aboard", [CRASH_DIE], judge, {"lost": "Lost", "lives": "Lives"})


def _shot(answers: Answers, rules: Answers) -> Check:
    weapon = WEAPON_KINDS[answers["weapon"]]
    cover = cover_that_counts(weapon, answers["target"], answers["cover"])
    if cover >= FULL_COVER:
        raise Refusal("no-line-of-sight", walled_off("Infantry", cover), "W5", "cover")
    return damage_check(weapon, cover)


TARGETS = {INFANTRY: "Infantry", "vehicle": "A vehicle"}
SHOT_ASKS = (
    Ask("weapon", "Weapon", "choice", required=True, options=KIND_OPTIONS, rule="W4"),
    Ask("target", "Target", "choice", required=True, options=TARGETS, rule="W5"),
    COVER,
)
QUESTIONS = {"shot": Question("A shot", "W4", SHOT_ASKS, _shot, "cover", range(FULL_COVER + 2))}
