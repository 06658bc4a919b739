"""C1 to C6: the combat tracker."""

from decimal import Decimal

from battles.casualties import Casualty, keep, with_casualties
from battles.commands.base import (
    BattleCommand,
    BattleFields,
    PartyFields,
    TableFields,
    battle_meant,
    check_at_table,
    in_battle,
)
from battles.hosting import hosted
from battles.models import Battle, BattlePhase
from battles.selectors import names, table_of, turn_order_of
from factions.commands.army import MOST_UNITS
from factions.commands.base import Size, faction_keyed
from factions.models import Faction
from ledger.books import Books
from ledger.commands import Inputs, require_gm
from ledger.fields import Choice, Fields, Flag, Inches, Key, Several, Whole
from ledger.replay import Replay
from playbook.combat import may_fight_a_losing_battle
from playbook.refusal import Refusal
from playbook.table import ACTIVE, FATES, LOCALS, Fighter
from playbook.turns import able_to_act
from playbook.words import counted, inches, tally


class CasualtyFields(Fields):
    unit = Key()
    fate = Choice(FATES, default=ACTIVE)
    damage = Size(
        required=False, allow_null=True, help_text="The unit's total; stays as tracked if left out."
    )
    by = Key(required=False, allow_null=True, help_text="The enemy Faction that captured or destroyed it.")


class CasualtiesFields(TableFields):
    casualties = Several(child=CasualtyFields(), default=list, max_length=MOST_UNITS)
    locals_lost = Inches(most=10**8, required=False, help_text="The locals' losses in all.")


@BattleCommand("record-casualties", CasualtiesFields, [BattlePhase.COMBAT])
def record_casualties(
    books: Books,
    battle: Battle,
    casualties: list[Casualty],
    locals_lost: Decimal | None = None,
    faction: Faction | None = None,
) -> str:
    """C1: record or correct units' fates and damage."""
    check_at_table(books, battle, faction)
    table = with_casualties(books, table_of(books, battle), casualties, locals_lost)
    keep(books, battle, table)
    named, called = {casualty["unit"] for casualty in casualties}, names(books, battle)
    lines = [
        f"{called[each.key]}: {tally(_state(fighter, called) for fighter in struck)}."
        for each in table.factions
        if (struck := [fighter for fighter in each.fighters if fighter.key in named])
    ]
    if locals_lost is not None and battle.locals_value:
        lines.append(f"{battle.locals_name}: {inches(locals_lost)} lost in all.")
    if not lines:
        return f"No new casualties at {battle.place}."
    return " ".join([f"Casualties at {battle.place}.", *lines])


def _state(fighter: Fighter, called: dict[str, str]) -> str:
    if fighter.fallen:
        return f"{fighter.name} {fighter.fate}" + (f" by {called[fighter.by]}" if fighter.by else "")
    return f"{fighter.name} {fighter.fate}" + (f" with {fighter.damage}″ of damage" if fighter.damage else "")


class SpendBenniesFields(BattleFields):
    faction = Key(help_text="A Faction, or for a GM or the host `locals`.")
    count = Whole(1, default=1)


class BenniesCommand(BattleCommand):
    def check_caller(self, books: Books, inputs: Inputs) -> None:
        if inputs.get("faction") == LOCALS and not self.is_by_host(books, inputs):
            require_gm(books, "spend the locals' Bennies")
        super().check_caller(books, inputs)


@BenniesCommand("spend-bennies", SpendBenniesFields, [BattlePhase.COMBAT], answered_in=[BattlePhase.COMBAT])
def spend_bennies(books: Books, battle: Battle, faction: str, count: int) -> str:
    """C5: spend Bennies."""
    if faction != LOCALS:
        in_battle(books, battle, faction_keyed(books, faction, "faction"))
    held, holder, spent = battle.bennies.get(faction, 0), names(books, battle)[faction], _bennies(count)
    if count > held:
        raise Refusal("not-enough-bennies", f"{holder} cannot spend {spent} with {held} left.", "C5", "count")
    battle.bennies = {key: left for key, left in (battle.bennies | {faction: held - count}).items() if left}
    return f"{holder} spent {spent}, leaving {held - count}."


def _bennies(count: int) -> str:
    return counted(count, "Benny", "Bennies")


class PassTurnFields(TableFields):
    turn = Whole(1, required=False, help_text="The turn that is ending; `already-done` if it has ended.")


class PassTurnCommand(BattleCommand):
    def check_moment(self, books: Books, inputs: Inputs) -> None:
        super().check_moment(books, inputs)
        battle = battle_meant(books, inputs.get("battle"), self.phases)
        # A replay is of what was given before the battle had a host.
        if hosted(books, battle) and not isinstance(books, Replay):
            raise Refusal(
                "wrong-phase", f"In {battle.mention}, a turn ends when its host publishes it.", "B5"
            )


@PassTurnCommand("pass-turn", PassTurnFields, [BattlePhase.COMBAT])
def pass_turn(books: Books, battle: Battle, turn: int | None = None, faction: Faction | None = None) -> str:
    """C6: end the tracker's turn, and begin that of the next force that has an active unit."""
    check_at_table(books, battle, faction)
    if turn is not None and turn != battle.turn_number:
        code = "already-done" if turn < battle.turn_number else "stale"
        raise Refusal(code, f"It is turn {battle.turn_number}, so turn {turn} cannot end now.", "C6", "turn")
    order = turn_order_of(books, battle)
    place = order.place_after(battle.turn_place, able_to_act(table_of(books, battle)))
    if place is None:
        raise Refusal("nothing-to-do", "Nobody is left standing to take a turn. Report the result.", "C6")
    battle.turn_number, battle.turn_place = battle.turn_number + 1, place
    return f"Turn {battle.turn_number} at {battle.place} went to {names(books, battle)[order.owner(place)]}."


@BattleCommand("concede", PartyFields, [BattlePhase.COMBAT])
def concede(books: Books, battle: Battle, faction: Faction) -> str:
    """C2: accept defeat. The survivors may fight on for loot."""
    in_battle(books, battle, faction).conceded = True
    return f"{faction} conceded at {battle.place}."


class LosingBattleFields(PartyFields):
    suicide_run = Flag(default=False)


@BattleCommand("declare-losing-battle", LosingBattleFields, [BattlePhase.COMBAT])
def declare_losing_battle(books: Books, battle: Battle, faction: Faction, suicide_run: bool) -> str:
    """C3: accept defeat, for an edge on the table."""
    party, table = in_battle(books, battle, faction), table_of(books, battle)
    if not may_fight_a_losing_battle(own := table[faction.key], table):
        message = (
            f"A Losing Battle takes losses of half or more, and a stronger enemy side; "
            f"{faction} lost {inches(own.lost)} of {inches(own.starting_value)} so far."
        )
        raise Refusal("not-losing", message, "C3")
    party.losing, party.suicide_run = True, suicide_run
    return f"{faction} began Fighting a Losing Battle{', with a Suicide Run' if suicide_run else ''}."
