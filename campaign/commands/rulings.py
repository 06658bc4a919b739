"""S7: the GM sets any figure, with a reason that everyone sees."""

from collections.abc import Callable
from typing import Any

from battles.forces import drop_illegal_forces
from battles.models import Battle, BattlePhase
from battles.selectors import (
    borne_loot,
    engagements,
    fighting,
    loot_at_stake,
    open_battles,
    prisoners_at_stake,
)
from campaign.core.figures import moved
from campaign.core.standings import winner_told
from factions.commands.army import check_room
from factions.commands.base import BattlefieldKey, FactionKey, LootKey, Size, UnitKey, UnitValue, exactly_one
from factions.ground import change_hands, free_prisoners, is_prison_for, move_in, move_loot, put_down_loot
from factions.models import Battlefield, Faction, Loot, Unit
from factions.selectors import battlefields_of
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import Flag, Inches, Level, Text, Whole
from ledger.work import refuse_while_owed
from playbook.refusal import Refusal, invalid
from playbook.units import HERO_SIZE, HERO_VALUE, most_damage
from playbook.words import listed

Figures = dict[str, Any]
FIGURES = {
    "faction": ("budget", "glory", "sacrifice", "alert", "headquarters"),
    "battlefield": ("owner", "production", "disrupted", "fortification"),
    "unit": ("owner", "size", "value", "damage", "defeated", "held_at", "destroyed"),
    "loot": ("value", "at", "lost"),
}


class RulingFields(CommandFields):
    reason = Text(allow_blank=False)
    faction = FactionKey(required=False)
    battlefield = BattlefieldKey(required=False)
    unit = UnitKey(also=Unit.Gone.values, required=False)
    loot = LootKey(also=Loot.Gone.LOST, required=False)
    budget = Inches(required=False)
    glory = Whole(required=False)
    sacrifice = Whole(required=False)
    alert = Level(required=False)
    headquarters = BattlefieldKey(required=False)
    owner = FactionKey(required=False, help_text="null leaves a Battlefield unclaimed.")
    production = Level(required=False)
    disrupted = Level(required=False)
    fortification = Level(required=False)
    size = Size(required=False)
    value = UnitValue(required=False)
    damage = Size(required=False)
    defeated = Flag(required=False)
    held_at = BattlefieldKey(required=False, help_text="null sets it free.")
    destroyed = Flag(required=False, help_text="false brings back a destroyed or a dismissed unit.")
    at = BattlefieldKey(required=False, help_text="null has its owner carry it.")
    lost = Flag(required=False)


@Command("ruling", RulingFields, gm=True, rule="S7", chronicled=True)
def ruling(books: Books, reason: str, **figures: Any) -> str:
    """S7: set the figures of one Faction, Battlefield, unit or loot item."""
    things = {kind: figures.pop(kind, None) for kind in FIGURES}
    kind = exactly_one(**things)
    stray = next((name for name in figures if name not in FIGURES[kind]), None)
    if stray or not figures:
        raise invalid(f"A ruling on a {kind} sets {listed(FIGURES[kind], 'or')}.", stray or kind, "S7")
    refuse_while_owed(books)
    thing = things[kind]
    was, winner = figures_of(thing), winner_told(books)
    consequences = RULERS[kind](books, thing, figures) + free_prisoners(books)
    for battle in open_battles(books):
        if battle.phase == BattlePhase.MUSTER and thing in engagements(books):
            consequences += drop_illegal_forces(books, battle)
    if (winner_now := winner_told(books)) != winner:
        consequences.append(f"The result is now: {winner_now}")
    now = figures_of(thing)
    changes = [moved(name, was[name], now[name]) for name in now if now[name] != was[name]]
    return " ".join(
        [f"Ruling on {thing}: {'; '.join(changes) or 'no change'}.", *consequences, f"Why: {reason}"]
    )


class RemarkFields(CommandFields):
    text = Text(allow_blank=False, help_text="Everyone sees it.")


@Command("remark", RemarkFields, gm=True, chronicled=True)
def remark(books: Books, text: str) -> str:
    """S7: put the GM's words in the history. It changes nothing."""
    return f"The GM remarked: {text}"


def figures_of(thing: Faction | Battlefield | Unit | Loot) -> Figures:
    """What a ruling could set, as it stands."""
    derived: Figures = {}
    if isinstance(thing, Unit):
        derived = {"owner": thing.faction, "destroyed": bool(thing.gone)}
    elif isinstance(thing, Loot):
        derived = {"lost": bool(thing.gone)}
    names = FIGURES[type(thing).__name__.lower()]
    return {name: derived[name] if name in derived else getattr(thing, name) for name in names}


def _engaged(thing: object, battle: Battle) -> Refusal:
    return Refusal("engaged", f"{thing} has a part in {battle.mention}. Rule on it once that is done.", "S7")


def _check_not_fought_over(books: Books, battlefield: Battlefield | None) -> None:
    for battle in open_battles(books):
        if battlefield and battlefield in (battle.battlefield, battle.prisoner and battle.prisoner.held_at):
            raise _engaged(battlefield, battle)


def _check_hq_may_change(books: Books, faction: Faction | None) -> None:
    if faction and (battle := engagements(books).get(faction)):
        raise _engaged(f"The HQ of {faction}", battle)


def _set(thing: object, figures: Figures) -> None:
    for name, value in figures.items():
        setattr(thing, name, value)


def _rule_on_faction(books: Books, faction: Faction, figures: Figures) -> list[str]:
    if "headquarters" in figures:
        _check_hq_may_change(books, faction)
        if figures["headquarters"] not in ([*battlefields_of(books, faction)] or (None,)):
            raise invalid(f"The HQ of {faction} must be one of its own Battlefields.", "headquarters", "S7")
    _set(faction, figures)
    return []


def _rule_on_battlefield(books: Books, battlefield: Battlefield, figures: Figures) -> list[str]:
    _check_not_fought_over(books, battlefield)
    owner = figures.pop("owner", battlefield.owner)
    if battlefield.is_headquarters:
        _check_hq_may_change(books, battlefield.owner)
    if owner and owner.headquarters is None:
        _check_hq_may_change(books, owner)
    production = figures.get("production", battlefield.production)
    if figures.get("disrupted", 0) > production:
        raise invalid(f"With Production {production}, no more than that can be disrupted.", "disrupted", "S7")
    battlefield.set_production(production)
    _set(battlefield, figures)
    consequences = change_hands(books, battlefield, owner)
    move_in(battlefield)
    return consequences


def _rule_on_unit(books: Books, unit: Unit, figures: Figures) -> list[str]:
    for battle in open_battles(books):
        mustered = {each["key"] for party in fighting(books, battle) for each in party.units}
        if unit.key in mustered or unit in prisoners_at_stake(books, battle):
            raise _engaged(unit, battle)
    _check_not_fought_over(books, figures.get("held_at"))
    owner, destroyed = figures.pop("owner", unit.faction), figures.pop("destroyed", bool(unit.gone))
    if owner is None:
        raise invalid("A unit always belongs to a Faction.", "owner", "S7")
    if unit.gone and not destroyed:
        check_room(books, 1)
    _set(unit, {**figures, "faction": owner, "gone": (unit.gone or Unit.Gone.DESTROYED) if destroyed else ""})
    if unit.damage > most_damage(unit.size):
        raise invalid(
            f"At Size {unit.size}, a unit has at most {most_damage(unit.size)}″ of damage.", "damage", "S6"
        )
    if unit.hero and (unit.size, unit.value) != (HERO_SIZE, HERO_VALUE):
        raise invalid("A Hero is always Size 1 and 2Ü.", "size" if unit.size != HERO_SIZE else "value", "H1")
    if unit.defeated and not unit.hero:
        raise invalid(f"Only a Hero can be defeated, and {unit} is not one.", "defeated", "H1")
    if (prison := figures.get("held_at")) and (destroyed or not is_prison_for(prison, unit)):
        raise invalid(
            "A prisoner is a living unit, held at a Battlefield of another Faction's.", "held_at", "P6"
        )
    if destroyed:
        unit.held_at = None
    return put_down_loot([unit])


def _rule_on_loot(books: Books, item: Loot, figures: Figures) -> list[str]:
    lost = figures.pop("lost", bool(item.gone))
    _check_not_fought_over(books, None if item.gone else item.at)
    _check_not_fought_over(books, None if lost else figures.get("at", item.at))
    bearer = item.bearer
    for battle in open_battles(books) if bearer else ():
        if not battle.settled and item in (*loot_at_stake(books, battle), *dict(borne_loot(books, battle))):
            raise _engaged(item, battle)
    if "at" in figures or (lost and bearer):
        if not (figures.get("at") or item.owner):
            raise invalid(f"{item} has no owner to carry it, so it must lie at a Battlefield.", "at", "P9")
        move_loot(item, figures.get("at"), item.owner)
    _set(item, {**figures, "gone": Loot.Gone.LOST if lost else ""})
    return [f"{bearer} no longer bears it."] if bearer != item.bearer else []


RULERS: dict[str, Callable[[Books, Any, Figures], list[str]]] = {
    "faction": _rule_on_faction,
    "battlefield": _rule_on_battlefield,
    "unit": _rule_on_unit,
    "loot": _rule_on_loot,
}
