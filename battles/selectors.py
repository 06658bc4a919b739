"""Who is in which battle, and what is at stake there."""

from decimal import Decimal

from django.db.models import QuerySet

from battles.models import Battle, BattlePhase, Party, Side
from factions import selectors as holdings
from factions.models import Faction, Loot, Unit
from factions.seating import may_act_for
from ledger.books import Books
from ledger.models import Phase
from playbook.refusal import Refusal
from playbook.table import DEFENDER, LOCALS, Contingent, Fighter, Table
from playbook.turns import TurnOrder


def all_battles(books: Books) -> QuerySet[Battle]:
    """Every battle of the campaign that was not called off (O6), as a query."""
    return Battle.objects.filter(campaign=books.campaign).exclude(phase=BattlePhase.CALLED_OFF)


def this_round(books: Books) -> list[Battle]:
    battles = books.find(Battle, round=books.campaign.round)
    return [battle for battle in battles if battle.phase != BattlePhase.CALLED_OFF]


def open_battles(books: Books) -> list[Battle]:
    if books.campaign.phase != Phase.OFFENSIVE:
        return []
    return [battle for battle in this_round(books) if battle.is_open]


def battle_keyed(books: Books, key: str) -> Battle:
    """The battle with this key, for a page or route. One that was called off is not found (O6)."""
    battle = books.keyed(Battle, [key]).get(key)
    if battle is None or battle.phase == BattlePhase.CALLED_OFF:
        raise Refusal("not-found", "There is no such battle; it may have been called off or undone.")
    return battle


def parties(books: Books, battle: Battle) -> list[Party]:
    """The battle's parties in the Factions' order, with those that are out or undecided."""
    found = books.pointing_at(battle, Party, "battle_id", round=battle.round)
    return sorted(found, key=lambda party: party.faction.position)


def fighting(books: Books, battle: Battle) -> list[Party]:
    return [party for party in parties(books, battle) if party.fights]


def mine_at_table(books: Books, battle: Battle) -> list[Faction]:
    """The Factions in the fight that the caller may act for."""
    return [party.faction for party in fighting(books, battle) if may_act_for(books, party.faction)]


def party_of(books: Books, battle: Battle, faction: Faction) -> Party | None:
    return next((party for party in parties(books, battle) if party.faction_id == faction.pk), None)


def engagements(books: Books) -> dict[Faction, Battle]:
    """O7: each engaged Faction, and the table at which it sits."""
    return {
        party.faction: battle
        for battle in open_battles(books)
        for party in parties(books, battle)
        if party.fights or party.asked
    }


def table_of(books: Books, battle: Battle) -> Table:
    """The battle as the playbook sees it. An unconfirmed report is no part of it."""
    contingents = [
        Contingent(
            party.faction.key,
            party.side,
            battle.is_led_by(party.faction),
            party.fighters,
            party.conceded,
            party.losing,
        )
        for party in fighting(books, battle)
    ]
    if battle.locals_value:
        crowd, lost = battle.locals_value, battle.locals_lost
        contingents.append(Contingent(LOCALS, DEFENDER, lead=True, crowd=crowd, crowd_lost=lost))
    return Table(tuple(contingents), battle.escapade, battle.loot_value)


def turn_order_of(books: Books, battle: Battle) -> TurnOrder:
    rushing = {party.faction.key for party in fighting(books, battle) if party.rushes}
    return TurnOrder(battle.turn_order, rushing)


def names(books: Books, battle: Battle) -> dict[str, str]:
    """What to call each key at this table."""
    return {faction.key: faction.name for faction in books.find(Faction)} | {LOCALS: battle.locals_name}


def loot_at_stake(books: Books, battle: Battle) -> list[Loot]:
    """The items, whoever falls. A quest's prize is not one yet."""
    at_risk = holdings.loot_at_risk(books, battle.battlefield) if battle.battlefield else []
    carried_in = dict(borne_loot(books, battle)) if any(item.bearer_id for item in at_risk) else {}
    return [item for item in at_risk if item not in carried_in]


def borne_loot(books: Books, battle: Battle) -> list[tuple[Loot, Fighter]]:
    """A3: each item that a mustered Hero bears, with that Hero. It is true until the battle is settled."""
    bearers = {
        key: hero for party in fighting(books, battle) for hero in party.fighters for key in hero.bears
    }
    items = holdings.loot(books) if bearers else []
    return [(item, bearers[item.key]) for item in items if item.key in bearers]


def prisoners_at_stake(books: Books, battle: Battle) -> list[Unit]:
    if battle.battlefield:
        return holdings.prisoners_at(books, battle.battlefield)
    return [battle.prisoner] if battle.prisoner else []


def treasure_at_stake(battle: Battle) -> Decimal:
    """P7: the treasure at stake, or the defender's Budget if a ruling has left that lower."""
    return (
        min(battle.treasure, battle.defender.budget) if battle.defender and not battle.settled else Decimal(0)
    )


def locked_budget(books: Books, faction: Faction) -> Decimal:
    """P7: what cannot be spent until a battle is settled."""
    return sum(
        (treasure_at_stake(each) for each in open_battles(books) if each.defender == faction), Decimal(0)
    )


def muster_debts(books: Books, battle: Battle) -> dict[Faction, list[str]]:
    """M8: who still owes a "side", an "approval" or a "force", in order."""
    engaged = engagements(books)
    here = {party.faction: party for party in parties(books, battle)}
    asked = {battle.lead_of(party.asked) for party in here.values()}
    # F2: the absent are waited for as the Offensive, and by an ally, who cannot muster before its lead (M6).
    needed = {battle.lead_of(party.side) for who, party in here.items() if not battle.is_led_by(who)}
    needed.add(battle.offensive)
    debts = {}
    for faction in holdings.present_factions(books):
        party = here.get(faction)
        owes = {
            "side": faction.waited_for and faction not in engaged and not (party and party.side == Side.OUT),
            "approval": faction in asked,
            "force": bool(party and party.fights and not party.mustered)
            and (faction.waited_for or faction in needed),
        }
        if any(owes.values()):
            debts[faction] = [what for what, owed in owes.items() if owed]
    return debts


def confirmers(books: Books, battle: Battle) -> list[Faction]:
    """P1: the reporter's enemies, by the sides before the report."""
    if battle.reporter is None:
        return []
    enemies = {each.key for each in table_of(books, battle).enemy_factions(battle.reporter.key)}
    return [party.faction for party in fighting(books, battle) if party.faction.key in enemies]


def awaited(books: Books, battle: Battle) -> list[Faction]:
    """The Factions that owe this battle a decision."""
    if battle.phase == BattlePhase.MUSTER:
        return list(muster_debts(books, battle)) or [battle.offensive]
    if battle.phase in (BattlePhase.DEPLOYMENT, BattlePhase.COMBAT):
        here = fighting(books, battle)
        needed = {battle.offensive, *(battle.lead_of(party.asked) for party in here)}  # F2
        return [party.faction for party in here if party.faction.waited_for or party.faction in needed]
    if battle.phase == BattlePhase.SPOILS and not battle.confirmed:
        return confirmers(books, battle)
    return [battle.victor] if battle.is_open and battle.victor else []
