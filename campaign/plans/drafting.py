"""Making, ordering and dropping one's own plans. None of it touches the history or the revision."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet, Subquery

from battles.models import Kind
from battles.selectors import engagements
from campaign.commands.offensives import check_target_fields, given_fields
from campaign.models.plans import Plan
from campaign.plans.authors import author_of, deciding
from campaign.plans.forces import check_units, unit_keys
from factions.commands.base import BattlefieldKey, FactionKey, UnitKey
from factions.models import Faction
from ledger.books import Books
from ledger.fields import Choice, Fields, Flag, Level, Name
from playbook.refusal import Refusal, invalid

MOST_PLANS = 8
NAMED = {"battlefield": BattlefieldKey(), "defender": FactionKey(), "prisoner": UnitKey()}


class PlanFields(Fields):
    kind = Choice(Kind.values)
    battlefield = BattlefieldKey(required=False, help_text="For an Assault or a raid.")
    place = Name(required=False, help_text="For a quest, as are the five fields below.")
    level = Level(1, required=False)
    prize = Name(required=False)
    defender = FactionKey(required=False)
    prisoner = UnitKey(required=False)
    shipment = Flag(required=False)
    units = unit_keys()


def my_plans(books: Books, faction: Faction) -> QuerySet[Plan]:
    """Those that wait, and those of the turn last tried. Older ones are kept in case of a rewind."""
    mine = Plan.objects.filter(author=author_of(books), faction=faction)
    waits = Q(outcome=Plan.Outcome.WAITING)
    last_tried = Subquery(mine.exclude(waits).order_by("-round").values("round")[:1])
    return mine.filter(waits | Q(round=last_tried)).order_by("position", "pk")


def waiting(books: Books, faction: Faction) -> QuerySet[Plan]:
    return my_plans(books, faction).filter(outcome=Plan.Outcome.WAITING)


def turn_is_now(books: Books, faction: Faction) -> bool:
    return faction.holds_offensive and faction not in engagements(books)


def first_round(books: Books, faction: Faction) -> int:
    """The first round in which a new plan may be declared.

    A plan is for a turn yet to come: writing one never declares it, nor does calling a battle off.
    """
    to_come = faction.holds_offensive and not turn_is_now(books, faction)
    return books.campaign.round + (0 if to_come else 1)


def replace_plans(books: Books, faction: Faction, given: Sequence[Mapping[str, Any]]) -> None:
    with deciding(books, faction) as (books, faction):
        waiting(books, faction).delete()
        for position, fields in enumerate(given):
            try:
                _draft(books, faction, fields, Plan(position=position)).save()
            except Refusal as refusal:
                refusal.field = f"plans.{position}.{refusal.field}"
                raise


def save_plan(books: Books, faction: Faction, fields: Mapping[str, Any], in_place_of: str = "") -> None:
    with deciding(books, faction) as (books, faction):
        plans = list(waiting(books, faction))
        last = Plan(position=plans[-1].position + 1 if plans else 0)
        plan = _draft(books, faction, fields, picked(plans, in_place_of) if in_place_of else last)
        if plan is last:
            if any((each.target, each.units) == (plan.target, plan.units) for each in plans):
                return  # the form was sent twice
            if len(plans) >= MOST_PLANS:
                raise invalid(f"You can keep {MOST_PLANS} plans for a Faction. Drop one first.")
        plan.save()


def move_up(books: Books, faction: Faction, which: str) -> None:
    with deciding(books, faction) as (books, faction):
        plans = list(waiting(books, faction))
        at = plans.index(picked(plans, which))
        plans.insert(max(at - 1, 0), plans.pop(at))
        for position, plan in enumerate(plans):
            plan.position = position
        Plan.objects.bulk_update(plans, ["position"])


def drop(books: Books, faction: Faction, which: str) -> None:
    with deciding(books, faction) as (books, faction):
        picked(list(waiting(books, faction)), which).delete()


def picked(plans: Sequence[Plan], which: str) -> Plan:
    for plan in plans:
        if str(plan.pk) == which:
            return plan
    raise Refusal("stale", "That plan is no longer waiting: it was dropped, or its turn has come.")


def _draft(books: Books, faction: Faction, fields: Mapping[str, Any], plan: Plan) -> Plan:
    """Fill in a plan from its fields.

    Only its shape is judged: what the rules forbid today may be allowed when the turn comes.
    """
    target = {name: value for name, value in given_fields(fields).items() if name != "units"}
    check_target_fields(target["kind"], {name: value for name, value in target.items() if name != "kind"})
    for name, key in NAMED.items():
        if name in target and not books.keyed(key.model, [target[name]]):
            raise invalid(f"There is no {key.word} with the key “{target[name]}”.", name)
    if not fields["units"]:
        raise invalid("A plan needs a force: pick at least one unit.", "units", "M2")
    check_units(books, faction, fields["units"], "units")
    plan.author, plan.faction_id = author_of(books), faction.pk
    plan.target, plan.units = target, fields["units"]
    plan.round, plan.held_at, plan.tried_at = first_round(books, faction), 0, None
    return plan
