"""G1, G2: the GM's grants, and the counters that a GM defines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from battles.forces import drop_illegal_forces
from battles.models import BattlePhase
from battles.selectors import engagements, locked_budget
from campaign.commands.base import BETWEEN, BetweenCommand
from factions.commands.army_list import ListedUnitFields, add_listed, keys_by_name, with_figures
from factions.commands.base import FactionFields
from factions.counters import MOST_COUNTERS, Counter, counter_keyed, counters
from factions.goods import Goods, add, check_held, worded
from factions.ground import take_home
from factions.lists.lines import MOST_ROWS
from factions.models import Faction, Loot
from ledger.books import Books
from ledger.commands import Command, CommandFields
from ledger.fields import (
    HIGHEST_LEVEL,
    MOST_BRICKS,
    MOST_INCHES,
    ByKey,
    Fields,
    Flag,
    Inches,
    Key,
    Level,
    Name,
    Several,
    Text,
    Whole,
)
from ledger.keys import free_key, stem_of
from ledger.work import refuse_while_owed
from playbook.refusal import invalid
from playbook.words import listed

MOST_LOOT = 200  # in one grant


class GrantedUnitFields(ListedUnitFields):
    hero = Flag(required=False)


class GrantedLootFields(Fields):
    name = Name()
    value = Inches()


class GrantFields(FactionFields):
    reason = Text(allow_blank=False, help_text="Everyone sees it.")
    budget = Inches(-MOST_INCHES, required=False)
    glory = Whole(-MOST_BRICKS, required=False)
    sacrifice = Whole(-MOST_BRICKS, required=False)
    alert = Level(-HIGHEST_LEVEL, required=False)
    counters = ByKey(child=Whole(-MOST_BRICKS), required=False)
    units = Several(child=GrantedUnitFields(), max_length=MOST_ROWS, required=False)
    loot = Several(child=GrantedLootFields(), max_length=MOST_LOOT, required=False)


@Command(
    "grant",
    GrantFields,
    BETWEEN,
    gm=True,
    rule="G1",
    chronicled=True,
    notifies=True,
    adds_to=Faction.STATEMENT_COLUMNS,
)
def grant(
    books: Books,
    faction: Faction,
    reason: str,
    units: Sequence[dict[str, Any]] = (),
    loot: Sequence[dict[str, Any]] = (),
    **figures: Any,
) -> str:
    """G1: add to what a Faction has, at no price and past V2's limits. A negative figure takes away."""
    refuse_while_owed(books)
    goods = Goods(**figures)
    check_held(books, faction, -goods, "G1", at_stake=locked_budget(books, faction))
    if goods.alert > 0 and faction.alert + goods.alert > HIGHEST_LEVEL:
        raise invalid(
            f"Alert goes up to {HIGHEST_LEVEL:,}, and {faction} already got to {faction.alert}.", "alert"
        )
    add(faction, goods)
    recruits = add_listed(books, faction, with_figures(books, faction, units), granted=True)
    gained = worded(books, replace(goods, units=recruits, loot=_new_loot(books, faction, loot)))
    ways = {"gained": gained, "lost": worded(books, -goods)}
    if not (told := [f"{verb} {listed(phrases)}" for verb, phrases in ways.items() if phrases]):
        raise invalid("This grant neither gives nor takes anything. Fill in at least one thing.", rule="G1")
    battle = engagements(books).get(faction)
    dropped = drop_illegal_forces(books, battle) if battle and battle.phase == BattlePhase.MUSTER else []
    return " ".join([f"By a grant, {faction} {', and '.join(told)}.", *dropped, f"Why: {reason}"])


def _new_loot(books: Books, faction: Faction, rows: Sequence[dict[str, Any]]) -> list[Loot]:
    keys = keys_by_name(books, Loot, [row["name"] for row in rows]) if rows else {}
    items = [Loot(key=keys[row["name"]].pop(), **row) for row in rows]
    for item in items:
        take_home(item, faction)
    return books.add_all(items)


class SetCounterFields(CommandFields):
    counter = Key(required=False, allow_null=True, help_text="Left out, a counter is made.")
    name = Name()
    per_round = Whole(default=0, help_text="What each Faction gains with its income.")
    per_victory = Whole(default=0, help_text="What a battle's victor gains.")


@BetweenCommand("set-counter", SetCounterFields, BETWEEN, gm=True, chronicled=True)
def set_counter(books: Books, name: str, per_round: int, per_victory: int, counter: str | None = None) -> str:
    """G2: define a counter, such as Renown, or replace one's name and figures."""
    known = {each.key: each for each in counters(books.campaign)}
    if counter is not None:
        was = counter_keyed(books.campaign, counter, "counter").name
        lead = f"The counter {was} was changed{'' if was == name else f', and is now called {name}'}"
    elif len(known) >= MOST_COUNTERS:
        raise invalid(f"A campaign has room for {MOST_COUNTERS} counters, and this one is full.", "name")
    else:
        counter, lead = free_key(stem_of(name, "counter", longest=40), known), f"A new counter, {name}"
        books.created.append(counter)
    known[counter] = Counter(counter, name, per_round, per_victory)
    books.campaign.counters = [each._asdict() for each in known.values()]
    earned = {"with each round’s income": per_round, "for each victory": per_victory}
    ways = [f"{count} {when}" for when, count in earned.items() if count]
    return f"{lead}: {listed(ways) if ways else 'it comes by grants and deals alone'}."
