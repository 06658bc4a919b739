"""The muster on a battle's page: who owes what, and what the caller can do about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from battles import selectors
from battles.commands.muster import SetLocalsFields
from battles.commands.sides import team_mate_opposed
from battles.display.recruiting import hero_offer
from battles.display.sums import bennies_in_words
from battles.forces import standing_garrison, terms_for, usable_loot
from battles.models import Battle, Party, Side
from factions.models import Faction
from factions.prices import quoted
from factions.seating import may_act_for, my_factions
from ledger.books import Books
from ledger.views.forms import command_form
from ledger.views.submitting import Attempt
from playbook.muster import sending_cost
from playbook.refusal import Refusal
from playbook.table import starting_value
from playbook.words import inches, listed, tally

DEEDS = {"side": "pick a side", "approval": "answer an ally", "force": "pick a force"}


@dataclass(frozen=True)
class Orders:
    """What one of the caller's Factions may do in this muster."""

    faction: Faction
    party: Party | None
    owes: list[str]
    sides: list[tuple[str, str]]
    hopefuls: list[Faction]
    lead: Faction | None  # whom it has asked to join
    held_up: Refusal | None

    @property
    def pressing(self) -> bool:
        return bool(self.owes) and self.held_up is None


def roll_call(books: Books, battle: Battle, attempt: Attempt) -> dict[str, Any]:
    debts, engaged = selectors.muster_debts(books, battle), selectors.engagements(books)
    mine = my_factions(books)
    free = [faction for faction in mine if faction.present and engaged.get(faction, battle) == battle]
    free.sort(key=lambda faction: (faction != battle.offensive, faction != battle.defender))
    orders = [_orders(books, battle, faction, debts.get(faction, [])) for faction in free]
    # Before the garrison is counted, since this reads every Army.
    heroes = [hero_offer(books, faction) for faction in mine] if battle.escapade else []
    leads = may_act_for(books, battle.offensive)
    may_force = books.caller.is_gm and debts and "force" not in debts.get(battle.offensive, ())
    return {
        "pressing": [each for each in orders if each.pressing],
        "answered": [each for each in orders if not each.pressing],
        "debts": [(who, listed(DEEDS[each] for each in what)) for who, what in debts.items()],
        "closing": _closing(books, battle) if leads and not debts else None,
        "may_force": may_force,
        "forcing": _unanswered(books, battle, debts) if may_force else [],
        "may_call_off": leads,
        "heroes": heroes,
        "locals": _locals(books, battle, attempt) if books.caller.is_gm and not battle.defender else None,
    }


def _orders(books: Books, battle: Battle, faction: Faction, owes: list[str]) -> Orders:
    party, held_up = selectors.party_of(books, battle, faction), None
    if party and party.fights:
        try:
            terms_for(books, battle, party)
        except Refusal as refusal:
            held_up = refusal
    asking = [each for each in selectors.parties(books, battle) if battle.lead_of(each.asked) == faction]
    chosen = party and (party.asked or party.side)
    sides = [] if battle.is_led_by(faction) else [each for each in _sides(battle) if each[0] != chosen]
    sides = [each for each in sides if not team_mate_opposed(battle, faction, each[0])]
    lead = battle.lead_of(party.asked) if party else None
    return Orders(faction, party, owes, sides, [each.faction for each in asking], lead, held_up)


def _sides(battle: Battle) -> list[tuple[str, str]]:
    defend = [(Side.DEFENDER, f"Defend with {battle.defender}")] if battle.defender else []
    attack = (Side.ATTACKER, f"Attack with {battle.offensive}")
    return [attack, *defend, (Side.MEDDLER, "Meddle"), (Side.OUT, "Stay out")]


def _closing(books: Books, battle: Battle) -> dict[str, Any]:
    """M4, U2: what closing the muster takes from each Faction, and the Bennies that follow."""
    ready = [party for party in selectors.fighting(books, battle) if party.mustered]
    everyone = [(party, terms_for(books, battle, party)) for party in ready]
    bill = [(party.faction, sending_cost(party.fighters, terms), terms.brick) for party, terms in everyone]
    return {
        "bill": bill,
        "quoted": quoted(books, {faction.key: {brick: cost} for faction, cost, brick in bill}),
        "unanswered": _unanswered(books, battle),
        "bennies": bennies_in_words(books, battle, selectors.table_of(books, battle)),
    }


def _unanswered(books: Books, battle: Battle, waited_for: Iterable[Faction] = ()) -> list[str]:
    """M8, F2: what closing the muster now would do to those who have not answered, waited for or not."""
    here, sentences = selectors.parties(books, battle), []
    unready = {party.faction for party in here if party.asked or (party.fights and not party.mustered)}
    if battle.defender in unready:
        garrison = standing_garrison(books, battle)
        stands = f"{tally(garrison)} ({inches(starting_value(garrison))})"
        sentences.append(f"{battle.defender} will garrison all who fit: {stands}.")
    unready.update(waited_for)
    left_out = sorted((who for who in unready if not battle.is_led_by(who)), key=lambda who: who.position)
    if left_out:
        sentences.append(f"{listed(who.name for who in left_out)} will be out of this battle.")
    if sentences:  # whether anybody has orders is itself secret
        sentences.append("Any standing orders come before that.")
    return sentences


def _locals(books: Books, battle: Battle, attempt: Attempt) -> Any:
    loot = [(key, f"{name} ({inches(value)})") for key, (name, value) in usable_loot(books, battle).items()]
    return command_form(
        attempt,
        "set-locals",
        SetLocalsFields,
        ["name", "value", "size", *(["loot_in_use"] if loot else [])],
        initial={
            "name": battle.locals_name,
            "value": battle.locals_value,
            "size": battle.locals_size,
            "loot_in_use": battle.loot_in_use,
        },
        choices={"loot_in_use": loot},
        labels={"value": "Worth in all (Ü)", "size": "Largest Size", "loot_in_use": "Loot that they use"},
        hints={"value": "0 removes them."},
    )
