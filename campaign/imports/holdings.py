"""Keys that lead somewhere, and the rules' invariants for the campaign, its Factions and what they hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields
from itertools import chain
from typing import Any

from campaign.exports.json_export import SECTIONS
from campaign.imports.faults import fault, need
from campaign.imports.format import Document, Row
from factions.commands.army import MOST_UNITS
from factions.commands.founding import MOST_FACTIONS
from factions.commands.honours import MOST_HONOURS
from factions.commands.stat_cards import MOST_CARDS, MOST_LINES
from factions.counters import MOST_COUNTERS
from factions.ground import MOST_BATTLEFIELDS
from factions.models import Status
from ledger.models import Campaign, Phase
from playbook.settings import Settings
from playbook.table import LOCALS, PRIZE
from playbook.units import HERO_SIZE, HERO_VALUE, most_damage

# Each section's rows, by key.
Index = dict[str, dict[str, Row]]
SECTION_OF = {section.model: section.name for section in SECTIONS}
# Older campaigns lack these, and play by their defaults.
LATER_SETTINGS = (
    *("enlist_share", "spotlight_prices", "production_prices", "fortification_prices", "alert_prices"),
    *("victory_glory", "bricks_by_hand", "absent_ground_safe"),
)


def placed(holder: Mapping[str, Any], name: str, within: str = "") -> Iterator[tuple[str, Row]]:
    return ((f"{within}.{name}.{number}", row) for number, row in enumerate(holder[name]))


def need_key(known: Mapping[str, Any], key: str | None, place: str, among: str) -> None:
    if key is not None and key not in known:
        raise fault(place, f"there is no “{key}” among the {among}")


def index(holder: Mapping[str, Any], within: str = "") -> Index:
    """Checks that no key is used twice, and that every link leads to a row."""
    sections = [section for section in SECTIONS if section.name in holder]
    found: Index = {section.name: {} for section in sections}
    for name, rows in found.items():
        for place, row in placed(holder, name, within):
            key = row["key"]
            need(rows.setdefault(key, row) is row, f"{place}.key", f"the key “{key}” is used twice")
            need(key not in (LOCALS, PRIZE), f"{place}.key", f"the key “{key}” is reserved")
    for section in sections:
        for link, model in section.links.items():
            among = SECTION_OF[model]
            for place, row in placed(holder, section.name, within):
                need_key(found.get(among, {}), row.get(link), f"{place}.{link}", among)
    return found


def check(document: Document, known: Index) -> None:
    _check_campaign(document, known)
    _check_counters(document)
    claiming = {battle["victor"] for battle in document["battles"] if battle["phase"] == "spoils"}
    _check_holdings(document, known, "", claiming)
    for place, item in placed(document, "loot"):
        kept = bool(item["at"]) + bool(item["carrier"])
        need(kept == 1 or (item["gone"] and not kept), place, "loot is either at a Battlefield or carried")
    for place, profile in placed(document, "profiles"):
        need(profile["key"] == f"{profile['game']}:{profile['unit']}", f"{place}.key", "this is GAME:UNIT")
    _check_standings(document, known)


def _check_settings(settings: Row, place: str) -> None:
    for field in fields(Settings):
        given = settings.get(field.name) is not None or field.name in LATER_SETTINGS
        need(given, f"{place}.{field.name}", "this is missing")


def _check_campaign(document: Document, known: Index) -> None:
    campaign = document["campaign"]
    phase, round = campaign["phase"], campaign["round"]
    _check_settings(campaign["settings"], "campaign.settings")
    need((phase == Phase.SETUP) == (round == 0), "campaign.phase", "setup is round 0, and no other round")
    need(bool(campaign["last_dealt"]) == bool(round), "campaign.last_dealt", "every round deals an Offensive")
    need_key(known["factions"], campaign["last_dealt"] or None, "campaign.last_dealt", "factions")
    present = [each for each in document["factions"] if each["status"] == Status.PRESENT]
    players = [each for each in present if not each.get("npc")]
    need(not round or len(players) >= 2, "factions", "a campaign needs two present Factions")
    started = 1 <= campaign.get("first_round", 1) <= max(round, 1)
    need(started, "campaign.first_round", "this is at least 1, and no later than the present round")
    under_way = phase in (Phase.OFFENSIVE, Phase.DEVELOPMENT)
    need(under_way or not campaign.get("extra_games"), "campaign.extra_games", "no round is under way")
    if phase == Phase.DEVELOPMENT and (awaited := [each for each in players if not each.get("absent")]):
        waiting = not all(each["finished"] for each in awaited)
        need(waiting, "campaign.phase", "development is over once every Faction has finished")
    positions = set()
    for place, faction in placed(document, "factions"):
        need(faction["position"] not in positions, f"{place}.position", "two Factions have this position")
        positions.add(faction["position"])
        need(faction["founded_in"] <= round + 1, f"{place}.founded_in", "this round has not come yet")
        if faction.get("absent"):
            cause = (
                "a Faction is absent only during a round, and is then neither retired nor holds an Offensive"
            )
            idle = faction["status"] != Status.RETIRED and not faction["holds_offensive"]
            need(under_way and idle, f"{place}.absent", cause)
        if faction["holds_offensive"]:
            cause = "a non-player Faction holds only an Offensive that the GM gave it"
            need(faction.get("offensive_given") or not faction.get("npc"), f"{place}.holds_offensive", cause)
            cause = "only a present Faction holds an Offensive, and only in that phase"
            need(phase == Phase.OFFENSIVE and faction in present, f"{place}.holds_offensive", cause)


def _check_counters(document: Document) -> None:
    defined = document["campaign"].get("counters", [])
    keys = {counter["key"]: counter for counter in defined}
    cause = f"each has a key of its own, and a campaign has room for {MOST_COUNTERS}"
    need(len(keys) == len(defined) <= MOST_COUNTERS, "campaign.counters", cause)
    rankings = Campaign(counters=defined).rankings
    if "ranking" in document["campaign"]:
        need_key(rankings, document["campaign"]["ranking"], "campaign.ranking", "rankings")
    for place, faction in placed(document, "factions"):
        for key in faction.get("counters", ()):
            need_key(keys, key, f"{place}.counters", "counters")


def _check_holdings(held: Row, known: Index, within: str, claiming: set[str | None]) -> None:
    """Check the invariants of what the Factions hold.

    `claiming` are the victors who have yet to say what becomes of their conquest.
    """
    living = sum(not unit.get("gone") for unit in held["units"])
    for name, number, most in (
        ("factions", len(held["factions"]), MOST_FACTIONS),
        ("battlefields", len(held["battlefields"]), MOST_BATTLEFIELDS),
        ("units", living, MOST_UNITS),
    ):
        need(number <= most, f"{within}.{name}", f"a campaign has room for {most}")
    _check_ground(held, known, within, claiming)
    if "stat_cards" in held:
        _check_cards(held, known, within)
    for place, unit in placed(held, "units", within):
        need(unit["value"], f"{place}.value", "a unit is worth more than nothing")
        need(unit["damage"] <= most_damage(unit["size"]), f"{place}.damage", "damage is less than Size")
        heroic = (unit["size"], unit["value"]) == (HERO_SIZE, HERO_VALUE)
        need(heroic or not unit["hero"], place, "a Hero is always Size 1 and 2Ü")
        need(unit["hero"] or not unit["defeated"], f"{place}.defeated", "only a Hero can be defeated")
        need(unit["hero"] or not unit.get("record"), f"{place}.record", "only a Hero has a record")
        honours, room = unit.get("honours", []), MOST_HONOURS if unit["hero"] else 0
        cause = f"only a Hero has honours, each once, and {MOST_HONOURS} at most"
        need(len(set(honours)) == len(honours) <= room, f"{place}.honours", cause)
        if unit["held_at"] and not unit.get("gone"):
            jailer = known["battlefields"][unit["held_at"]]["owner"]
            cause = "a prisoner is held at a Battlefield of another Faction's"
            need(jailer not in (None, unit["faction"]), f"{place}.held_at", cause)
    _check_bearers(held, known, within)


def _check_bearers(held: Row, known: Index, within: str) -> None:
    for place, item in placed(held, "loot", within):
        if key := item.get("bearer"):
            hero, owner = known["units"][key], item.get("carrier") or item.get("owner")
            fit = hero["hero"] and not (hero["defeated"] or hero["held_at"] or hero.get("gone"))
            borne = fit and hero["faction"] == owner and not (item["at"] or item.get("gone"))
            need(borne, f"{place}.bearer", "loot is borne by a free, undefeated Hero of its carrier's")


def _check_cards(held: Row, known: Index, within: str) -> None:
    kept = Counter(card["faction"] for card in held["stat_cards"] if not card.get("gone"))
    cause = f"a Faction has room for {MOST_CARDS}"
    need(max(kept.values(), default=0) <= MOST_CARDS, f"{within}.stat_cards", cause)
    for place, card in placed(held, "stat_cards", within):
        need(card["value"], f"{place}.value", "a unit is worth more than nothing")
        for name in ("weapons", "equipment", "specialties"):
            need(len(card[name]) <= MOST_LINES, f"{place}.{name}", f"a card has room for {MOST_LINES}")
    for place, unit in placed(held, "units", within):
        if key := unit.get("stat_card"):
            need(not known["stat_cards"][key].get("gone"), f"{place}.stat_card", "this card was discarded")


def _check_ground(held: Row, known: Index, within: str, claiming: set[str | None]) -> None:
    owners = {each["owner"] for each in held["battlefields"]}
    for place, faction in placed(held, "factions", within):
        key, home = faction["key"], faction["headquarters"]
        if home:
            cause = "an HQ is one of its Faction's own Battlefields"
            need(known["battlefields"][home]["owner"] == key, f"{place}.headquarters", cause)
        else:
            cause = "a Faction that holds a Battlefield has an HQ"
            need(key not in owners or key in claiming, f"{place}.headquarters", cause)
        retired = faction["status"] == Status.RETIRED
        need(not (retired and key in owners), f"{place}.status", "a retired Faction holds no Battlefield")
    for place, battlefield in placed(held, "battlefields", within):
        cause = "no more Facilities can be disrupted than there are"
        need(battlefield["disrupted"] <= battlefield["production"], f"{place}.disrupted", cause)
        named = len(battlefield.get("facilities", ())) <= battlefield["production"]
        need(named, f"{place}.facilities", "no more Facilities can be named than there are")
        dealt = not battlefield.get("first_owner") or battlefield["owner"]
        need(dealt, f"{place}.first_owner", "only a Battlefield that has an owner has this")


def _check_standings(document: Document, known: Index) -> None:
    campaign = document["campaign"]
    ended = campaign["round"] + (campaign["phase"] == Phase.ENDED)
    played = range(campaign.get("first_round", 1), ended)
    kept = len(played) + bool(ended)  # with the founding
    need(len(document["standings"]) == kept, "standings", f"there must be one for each of {kept} rounds")
    for round, (place, standing) in zip(chain([0], played), placed(document, "standings"), strict=False):
        in_turn = (standing["round"], standing["key"]) == (round, f"round-{round}")
        need(in_turn, place, f"this must be round {round}, with the key “round-{round}”")
        founding = standing["founding"]
        need((founding is None) == bool(round), f"{place}.founding", "round 0 has this, and no other round")
        need(standing["factions"], f"{place}.factions", "every round has Factions")
        _check_ground(standing, _index_of_past(standing, known, place), place, set())
        if founding:
            within = f"{place}.founding"
            _check_settings(founding["settings"], f"{within}.settings")
            then = _index_of_past(founding, known, within)
            _check_holdings(founding, then, within, set())
            for spot, item in placed(founding, "loot", within):
                need_key(then["factions"], item["owner"], f"{spot}.owner", "factions")
                need(item["at"] or item["owner"], spot, "loot is either at a Battlefield or carried")


def _index_of_past(holder: Row, known: Index, within: str) -> Index:
    then = index(holder, within)
    for name in then:
        for place, row in placed(holder, name, within):
            need_key(known[name], row["key"], f"{place}.key", name)
    return then
