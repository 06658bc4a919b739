"""F6: a whole club in one entry. A `batch` holds too few commands for a large one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from campaign.commands.grants import GrantedLootFields, GrantedUnitFields, set_counter
from campaign.commands.ranking import SetGoalFields, set_goal
from campaign.commands.rounds import start_campaign
from campaign.commands.settings import SettingsFields, change_settings
from campaign.core.arrivals import Arrivals, Part
from factions.commands.army import check_room
from factions.commands.army_list import add_listed, keys_by_name, recruit_list, with_figures
from factions.commands.founding import MOST_FACTIONS, FoundFactionFields, new_faction
from factions.counters import counters
from factions.goods import Goods, add
from factions.ground import MOST_BATTLEFIELDS, move_in, move_loot
from factions.lists.lines import MOST_ROWS
from factions.models import Battlefield, Faction, Loot, Unit
from ledger.books import Books
from ledger.commands import Command, CommandFields, Inputs
from ledger.fields import ByKey, Fields, Flag, Level, Name, Several, Text, Whole, fields_of
from ledger.models import Phase
from playbook.names import likeness
from playbook.refusal import Refusal
from playbook.words import counted, listed

MOST_THINGS = 2_000  # loot items, and prisoners
FOUNDED_WITH = ("name", "glory", "sacrifice", "colour", "crest_shape", "emblem", "budget", "alert", "npc")


class PartFields(Fields):
    """Another command's fields, as a part of this one."""

    def get_fields(self) -> dict[str, Any]:
        return {
            name: each for name, each in super().get_fields().items() if name not in fields_of(CommandFields)
        }


class CountsByName(ByKey):
    def to_internal_value(self, data: Any) -> Any:
        counts = super().to_internal_value(data)
        return {Name().run_validation(name): count for name, count in counts.items()}


class ArrivingFactionFields(PartFields, FoundFactionFields):
    headquarters = Name(required=False, help_text="Left out, it is its first Battlefield, if it has one.")
    team = Name(required=False)
    counters = CountsByName(child=Whole(), required=False, help_text="By name. Each is made if need be.")
    notes = Text(required=False)
    units = Several(child=GrantedUnitFields(), max_length=MOST_ROWS, required=False)


class ArrivingBattlefieldFields(Fields):
    name = Name()
    owner = Name(required=False)
    production = Level(required=False)
    fortification = Level(required=False)
    disrupted = Level(required=False)
    notes = Text(required=False)


class ArrivingLootFields(GrantedLootFields):
    owner = Name(required=False)
    at = Name(required=False, help_text="A Battlefield. Left out, it is its owner's HQ.")
    bearer = Name(required=False, help_text="A Hero of its owner's.")
    notes = Text(required=False)


class ArrivingPrisonerFields(Fields):
    name = Name(help_text="Of a unit among its Faction's `units`.")
    faction = Name()
    captor = Name(required=False)
    at = Name(required=False, help_text="A Battlefield. Left out, it is its captor's HQ.")


class OpeningGoalFields(PartFields, SetGoalFields):
    pass


class MoveInFields(CommandFields):
    factions = Several(child=ArrivingFactionFields(), min_length=1, max_length=MOST_FACTIONS)
    battlefields = Several(child=ArrivingBattlefieldFields(), max_length=MOST_BATTLEFIELDS, required=False)
    loot = Several(child=ArrivingLootFields(), max_length=MOST_THINGS, required=False)
    prisoners = Several(child=ArrivingPrisonerFields(), max_length=MOST_THINGS, required=False)
    owned = Flag(default=True, help_text="The Armies cost nothing. If false, the Budgets pay for them.")
    settings = SettingsFields(required=False)
    goal = OpeningGoalFields(required=False)
    round = Whole(1, required=False, help_text="The round to start at. Left out, the set-up goes on.")
    offensive = Name(required=False, help_text="The Faction that is dealt first.")


class MoveInCommand(Command):
    def check_moment(self, books: Books, inputs: Inputs) -> None:
        super().check_moment(books, inputs)
        if any((books.find(Faction), books.find(Battlefield))):
            message = (
                "This campaign has Factions or Battlefields already. Only an empty one can be moved into."
            )
            raise Refusal("already-done", message, "F6")


@MoveInCommand("move-in", MoveInFields, [Phase.SETUP], gm=True, rule="F6", chronicled=True)
def move_club_in(books: Books, owned: bool, **club: Any) -> str:
    """F6: fill an empty campaign with all that a club has, or with nothing. Things go by name, not by key."""
    arrivals = Arrivals(club)
    for fault in arrivals.faults():
        raise fault
    heads = sum(row["count"] for each in club["factions"] for row in each.get("units", ()))
    with _about("factions"):
        check_room(books, heads)
    if "settings" in club:
        change_settings(books, club["settings"])
    factions = {}
    for at, given in enumerate(club["factions"]):
        with _about(f"factions.{at}"):
            factions[likeness(given["name"])] = _found(books, given)
    ground = _lay_out(books, arrivals, factions)
    for at, (given, faction) in enumerate(zip(club["factions"], factions.values(), strict=True)):
        with _about(f"factions.{at}.units"):
            if units := given.get("units"):
                if owned:
                    add_listed(books, faction, with_figures(books, faction, units), granted=True)
                else:
                    recruit_list(books, faction, units)
    _hand_out(books, club.get("prisoners", ()), club.get("loot", ()), factions, ground)
    counts = {"Battlefield": len(ground), "unit": heads, "loot item": len(club.get("loot", ()))}
    brought = [counted(count, thing) for thing, count in counts.items() if count]
    told = [f"{counted(len(factions), 'Faction')} arrived{f', with {listed(brought)}' if brought else ''}."]
    if club.get("goal"):
        told.append(set_goal(books, **club["goal"]))
    if "round" in club:
        with _about("round"):
            told.append(
                start_campaign(books, club["round"], factions.get(likeness(club.get("offensive", ""))))
            )
    return " ".join(told)


@contextmanager
def _about(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


def _found(books: Books, given: Part) -> Faction:
    teams = {likeness(other.team): other.team for other in books.find(Faction)}
    faction = new_faction(books, **{name: given[name] for name in FOUNDED_WITH if name in given})
    faction.notes, team = given.get("notes", ""), given.get("team", "")
    faction.team = teams.get(likeness(team)) or str(team)
    counts = {_counter(books, name): count for name, count in sorted(given.get("counters", {}).items())}
    add(faction, Goods(counters=counts))
    return faction


def _counter(books: Books, name: str) -> str:
    for counter in counters(books.campaign):
        if likeness(counter.name) == likeness(name):
            return counter.key
    set_counter(books, name, per_round=0, per_victory=0)
    return counters(books.campaign)[-1].key


def _lay_out(books: Books, arrivals: Arrivals, factions: dict[str, Faction]) -> dict[str, Battlefield]:
    """The HQs come first, so each is the first that its Faction gets."""
    settings, ground = books.settings, {}
    starting = {"production": settings.start_production, "fortification": settings.start_fortification}
    keys = keys_by_name(books, Battlefield, [place["name"] for place in arrivals.ground.values()])
    for like, place in arrivals.ground.items():
        columns = {**({} if like in arrivals.listed else starting), **place}
        columns["owner"] = factions.get(likeness(place.get("owner", "")))
        ground[like] = Battlefield(key=keys[place["name"]].pop(), **columns)
    for battlefield in books.add_all(list(ground.values())):
        move_in(battlefield)
    return ground


def _hand_out(
    books: Books,
    prisoners: Sequence[Part],
    loot: Sequence[Part],
    factions: dict[str, Faction],
    ground: dict[str, Battlefield],
) -> None:
    free: dict[tuple[int, str], list[Unit]] = defaultdict(list)
    if prisoners or any("bearer" in item for item in loot):
        for unit in books.find(Unit, gone=""):
            free[unit.faction_id, likeness(unit.name)].append(unit)

    def named(faction: str, name: str) -> list[Unit]:
        return free[factions[likeness(faction)].pk, likeness(name)]

    def kept_at(thing: Part, keeper: str) -> Battlefield | None:
        return (
            ground[likeness(thing["at"])] if "at" in thing else factions[likeness(thing[keeper])].headquarters
        )

    for prisoner in prisoners:
        named(prisoner["faction"], prisoner["name"]).pop().held_at = kept_at(prisoner, "captor")
    keys = keys_by_name(books, Loot, [item["name"] for item in loot])
    items = []
    for given in loot:
        item = Loot(key=keys[given["name"]].pop(), name=given["name"], value=given["value"])
        item.notes, owner = given.get("notes", ""), factions.get(likeness(given.get("owner", "")))
        move_loot(item, None if "bearer" in given else kept_at(given, "owner"), owner)
        if "bearer" in given:
            alike = named(given["owner"], given["bearer"])
            item.bearer = next((unit for unit in alike if unit.hero), None)
        items.append(item)
    books.add_all(items)
