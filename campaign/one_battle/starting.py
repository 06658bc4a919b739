"""Making a campaign of one battle."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import Truncator

from campaign.one_battle.armies import MOST_SIDES, PastedArmy, army_text, read_army
from campaign.one_battle.sides import new_link
from campaign.one_battle.staging import Script, stage
from campaign.timetable.fields import MOST_HOURS
from campaign.turns.hosting import name_host
from factions.lists.rows import LONGEST_NAME
from factions.models import Faction
from ledger import gateway
from ledger.access.caller import admit
from ledger.books import Books
from ledger.fields import Fields, Flag, Name, Several, Whole
from ledger.models import Campaign
from playbook.names import likeness
from playbook.refusal import invalid

FIRST_BATTLE = "battle-1"


class SideFields(Fields):
    name = Name()
    army = army_text()


class OneBattleFields(Fields):
    place = Name()
    sides = Several(
        child=SideFields(),
        min_length=2,
        max_length=MOST_SIDES,
        help_text="The first attacks, the second defends, and any others fight for themselves.",
    )
    sealed = Flag(default=True, help_text="Whether only the host can read a side's orders.")
    together = Flag(default=False, help_text="Whether each turn is every side's.")
    hours = Whole(1, MOST_HOURS, required=False, allow_null=True, help_text="For each turn's orders.")


def read_armies(sides: Sequence[Mapping[str, str]]) -> list[PastedArmy]:
    seen = set()
    for place, side in enumerate(sides):
        if likeness(side["name"]) in seen:
            raise invalid(
                f"Two sides are called {side['name']}. Give each its own name.", f"sides.{place}.name"
            )
        seen.add(likeness(side["name"]))
    return [read_army(side["army"], side["name"], f"sides.{place}.army") for place, side in enumerate(sides)]


@transaction.atomic
def host_battle(user: User, wanted: Mapping[str, Any], armies: Sequence[PastedArmy]) -> Campaign:
    """`wanted` is from `OneBattleFields`. The user is the GM and the host, and turn 1 is open."""
    names = [side["name"] for side in wanted["sides"]]
    slug = gateway.open_campaign(user, Truncator(" v ".join(names)).chars(LONGEST_NAME)).slug
    campaign, caller = admit(user, slug)
    campaign.one_battle = True
    campaign.save(update_fields=["one_battle"])
    script, sides = Script(Books(campaign, caller)), []
    for name, army in zip(names, armies, strict=True):
        camp = f"{Truncator(name).chars(LONGEST_NAME - len(' HQ'))} HQ"
        key, *_ = script.add("found-faction", name=name, headquarters=camp, budget=0)
        script.add("grant", faction=key, reason="Its army list.", units=[unit.order for unit in army.units])
        sides.append(script.books.keyed(Faction, [key])[key])
    stage(script, wanted["place"], sides)
    script.give()
    books = Books(*admit(user, slug))
    # An undo that is meant for a casualty must not take the whole battle away.
    books.campaign.undo_floor = books.campaign.revision
    books.campaign.save(update_fields=["undo_floor"])
    terms = {name: wanted.get(name) for name in ("sealed", "together", "hours")}
    name_host(books, FIRST_BATTLE, {"host": user.get_username(), **terms})
    for side in sides:
        new_link(books, side.key)
    return campaign
