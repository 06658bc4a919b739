"""Whether plans could be declared as things stand, by the very commands that would declare them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from battles.commands.base import in_battle
from battles.forces import terms_for
from battles.models import BattlePhase, Kind
from battles.selectors import open_battles
from campaign.models.plans import Plan
from campaign.plans.drafting import NAMED, turn_is_now
from campaign.plans.forces import as_of_today, still_standing
from factions.models import Faction, Unit
from factions.selectors import army, worth
from ledger.books import Books
from ledger.commands import COMMANDS
from ledger.models import Phase
from playbook.muster import sending_cost
from playbook.refusal import Refusal
from playbook.words import tally


@dataclass(frozen=True)
class Verdict:
    plan: Plan
    title: str
    force: str
    worth: Decimal
    cost: int = 0  # in Glory
    objection: Refusal | None = None


def commands_for(books: Books, faction: Faction, plan: Plan) -> dict[str, dict[str, Any]]:
    battle, units = f"battle-{books.campaign.battles_declared + 1}", as_of_today(books, faction, plan.units)
    return {
        "declare-offensive": {"faction": faction.key, **plan.target},
        "muster": {"faction": faction.key, "battle": battle, "units": units},
    }


def judge(books: Books, faction: Faction, plans: Sequence[Plan]) -> list[Verdict]:
    """A verdict on each plan.

    Unless the turn is now, the battles that are open count as over, with nothing changed by them.
    """
    trial = books.trial()
    trial.campaign.phase = Phase.OFFENSIVE
    faction = trial.get(Faction, faction.pk)
    army(trial, faction)
    trial.keyed(Unit, [key for plan in plans for key in plan.units])  # the fallen, in one query
    staying = open_battles(trial) if turn_is_now(trial, faction) else []
    verdicts = []
    for plan in plans:
        for battle in open_battles(trial):
            if battle not in staying:
                battle.phase = BattlePhase.CALLED_OFF
        faction.holds_offensive = True
        verdicts.append(_verdict(trial, faction, plan))
    return verdicts


def _verdict(trial: Books, faction: Faction, plan: Plan) -> Verdict:
    named = trial.keyed(Unit, plan.units)
    force = tally(named.get(key, key) for key in plan.units)
    shown = (plan, _title(trial, plan.target), force, worth(still_standing(trial, faction, plan.units)))
    try:
        for type, given in commands_for(trial, faction, plan).items():
            COMMANDS[type].give(trial, given)
    except Refusal as refusal:
        return Verdict(*shown, objection=refusal)
    battle = open_battles(trial)[-1]
    party = in_battle(trial, battle, faction)
    return Verdict(*shown, cost=sending_cost(party.fighters, terms_for(trial, battle, party)))


def _title(books: Books, target: dict[str, Any]) -> str:
    said = dict(target)
    for name in NAMED.keys() & target.keys():
        said[name] = books.keyed(NAMED[name].model, [target[name]]).get(target[name], target[name])
    if target["kind"] != Kind.QUEST:
        return f"{target['kind'].title()} on {said['battlefield']}"
    against = f", against {said['defender']}" if "defender" in said else ""
    against = (", a shipment" if said.get("shipment") else "") + against
    return f"Quest to {said['place']} (level {said['level']}) for {said.get('prize') or said['prisoner']}{against}"
