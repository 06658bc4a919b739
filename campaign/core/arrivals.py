"""F6: whether the parts of a club that is moving in fit together. Nothing has a key yet, so they go by name."""

from collections import Counter
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from factions.counters import MOST_COUNTERS
from factions.ground import MOST_BATTLEFIELDS
from playbook.names import likeness
from playbook.refusal import Refusal, invalid

Part = Mapping[str, Any]
Faults = Iterator[Refusal]
LEVELS = ("production", "fortification")


class Arrivals:
    """The fields of `move-in`, by name. Any figure may be missing."""

    def __init__(self, club: Part) -> None:
        self.club = club
        self.factions: dict[str, Part] = {}
        self.listed: dict[str, Part] = {}
        self.ground: dict[str, Part] = {}  # the listed Battlefields, and the HQs
        for faction in club["factions"]:
            self.factions.setdefault(likeness(faction["name"]), faction)
            if name := faction.get("headquarters"):
                levels = {level: faction[level] for level in LEVELS if level in faction}
                self.ground.setdefault(likeness(name), {"name": name, "owner": faction["name"], **levels})
        for place in club.get("battlefields", ()):
            self.listed.setdefault(likeness(place["name"]), place)
        for like, place in self.listed.items():
            self.ground[like] = {**self.ground.get(like, {}), **place}
        self.landed = {likeness(place.get("owner", "")) for place in self.ground.values()}
        rows = [(like, row) for like, each in self.factions.items() for row in each.get("units", ())]
        self.heroes = {(like, likeness(row["name"])) for like, row in rows if row.get("hero")}
        self.free: Counter[tuple[str, str]] = Counter()  # units that are not prisoners, by Faction and name
        for like, row in rows:
            self.free[like, likeness(row.get("name", ""))] += row.get("count", 1)

    def faults(self) -> Faults:
        """Every one, each with its field. Ask only once."""
        checks = {
            "factions": self._faction,
            "battlefields": self._battlefield,
            "prisoners": self._prisoner,
            "loot": self._loot,
        }
        for kind, check in checks.items():
            for at, row in enumerate(self.club.get(kind, ())):
                for fault in check(row) if row["name"] else ():
                    fault.field = f"{kind}.{at}.{fault.field}"
                    yield fault
        yield from self._whole()

    def _whole(self) -> Faults:
        if len(self.ground) > MOST_BATTLEFIELDS:
            room = f"A campaign has room for {MOST_BATTLEFIELDS} Battlefields"
            yield invalid(f"{room}, and with the HQs these are {len(self.ground):,}.", "battlefields")
        names = {likeness(name) for each in self.factions.values() for name in each.get("counters", ())}
        if len(names) > MOST_COUNTERS:
            yield invalid(f"A campaign has room for {MOST_COUNTERS} counters, not {len(names)}.", "factions")
        yield from _known(self.club, "offensive", self.factions, "Faction")
        if first := self.factions.get(likeness(self.club.get("offensive", ""))):
            if first.get("npc"):
                message = f"As a non-player Faction, {first['name']} cannot be dealt an Offensive."
                yield invalid(f"{message} Give it one afterwards.", "offensive", "F3")
            if "round" not in self.club:
                yield invalid(f"Give the round in which {first['name']} will be dealt first.", "round")

    def _faction(self, faction: Part) -> Faults:
        if self.factions[likeness(faction["name"])] is not faction:
            yield invalid(f"Two Factions are called {faction['name']}. Rename one, or empty its row.", "name")
            return
        if not (name := faction.get("headquarters")):
            if faction.keys() & LEVELS:
                yield invalid("Name the HQ that has this Production and Fortification.", "headquarters")
            return
        place = self.ground[likeness(name)]
        if likeness(place["owner"]) != likeness(faction["name"]):
            yield invalid(f"{name} belongs to {place['owner']}, so it cannot be this HQ.", "headquarters")
            return
        for level in LEVELS:
            if level in faction and faction[level] != place[level]:
                both = f"{faction[level]} here, and {place[level]} among the Battlefields"
                yield invalid(f"The {level.title()} of {name} is {both}. Leave one blank.", level)

    def _battlefield(self, place: Part) -> Faults:
        like = likeness(place["name"])
        if self.listed[like] is not place:
            yield invalid(
                f"Two Battlefields are called {place['name']}. Rename one, or empty its row.", "name"
            )
        yield from _known(place, "owner", self.factions, "Faction")
        if place.get("disrupted", 0) > (production := self.ground[like].get("production", 0)):
            yield invalid(
                f"No more can be disrupted than its Production, which is {production}.", "disrupted"
            )

    def _prisoner(self, prisoner: Part) -> Faults:
        if faults := [
            *_known(prisoner, "faction", self.factions, "Faction"),
            *self._kept(prisoner, "captor"),
        ]:
            yield from faults
            return
        own, captor = likeness(prisoner.get("faction", "")), self._keeper(prisoner, "captor")
        unit = own, likeness(prisoner["name"])
        self.free[unit] -= 1
        if own and self.free[unit] < 0:
            message = f"The Army of {prisoner['faction']} has no free unit called {prisoner['name']}."
            yield invalid(f"{message} A prisoner is listed in its own Army too.", "name")
        if captor == own or captor not in self.landed or not captor:
            yield invalid(
                "A prisoner is held by another Faction, at a Battlefield of its own.", "captor", "P6"
            )

    def _loot(self, item: Part) -> Faults:
        if faults := list(self._kept(item, "owner")):
            yield from faults
        elif "bearer" in item:
            hero = self._keeper(item, "owner"), likeness(item["bearer"])
            if "at" in item:
                yield invalid("What a Hero bears is at no Battlefield. Leave one blank.", "at", "A3")
            elif hero not in self.heroes or self.free[hero] < 1:
                yield invalid(
                    f"The Army of {item['owner']} has no free Hero called {item['bearer']}.", "bearer"
                )

    def _kept(self, thing: Part, keeper: str) -> Faults:
        """Something that is kept by a Faction, or at a Battlefield."""
        unknown = [
            *_known(thing, keeper, self.factions, "Faction"),
            *_known(thing, "at", self.ground, "Battlefield"),
        ]
        if unknown:
            yield from unknown
        elif not thing.keys() & {keeper, "at"}:
            yield invalid("Say which Faction has it, or where it is kept.", keeper)
        elif keeper in thing and self._keeper(thing, keeper) != likeness(thing[keeper]):
            yield invalid(f"{thing['at']} does not belong to {thing[keeper]}.", "at")

    def _keeper(self, thing: Part, keeper: str) -> str:
        return likeness(
            self.ground[likeness(thing["at"])].get("owner", "") if "at" in thing else thing[keeper]
        )


def no_such(word: str, name: str, known: Mapping[str, Part]) -> str:
    # Among very many names, a search for each of very many faults would be slow.
    close = get_close_matches(likeness(name)[:80], known, 1, 0.7) if len(known) <= 50 else []
    hint = f" Did you mean {known[close[0]]['name']}?" if close else ""
    return f"No {word} here is called “{name[:80]}”.{hint}"


def _known(row: Part, field: str, known: Mapping[str, Part], word: str) -> Faults:
    if field in row and likeness(row[field]) not in known:
        yield invalid(no_such(word, row[field], known), field)
