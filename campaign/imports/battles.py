"""The rules' invariants for battles: who is in each, and what each phase has and lacks."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields

from battles.models import BattlePhase, Kind, Side
from battles.reports import Report
from campaign.imports.faults import fault, need
from campaign.imports.format import Document, Row
from campaign.imports.holdings import Index, need_key, placed
from factions.models import Status
from ledger.models import Phase
from playbook.records import SURVIVED, earned, hero_record, is_a_victory
from playbook.table import CAPTURED, LOCALS, PRIZE
from playbook.tactics import GARRISON_SUFFIX
from playbook.units import most_damage

UNCLOSED = (BattlePhase.MUSTER, BattlePhase.CALLED_OFF)
REPORTED = (BattlePhase.SPOILS, BattlePhase.DONE)
OVER = (BattlePhase.DONE, BattlePhase.CALLED_OFF)
REPORT_FIELDS = {"played_on", *(field.name for field in fields(Report))}


def check(document: Document, known: Index) -> None:
    campaign = document["campaign"]
    cause = "this must be the number of battles"
    need(campaign["battles_declared"] == len(document["battles"]), "campaign.battles_declared", cause)
    parties: dict[str, dict[str, Row]] = defaultdict(dict)
    for place, party in placed(document, "parties"):
        _check_party(party, known["battles"][party["battle"]], place)
        parties[party["battle"]][place] = party
    engaged: set[tuple[str, str]] = set()
    round = campaign.get("first_round", 1)
    for number, (place, battle) in enumerate(placed(document, "battles"), 1):
        in_turn = (battle["number"], battle["key"]) == (number, f"battle-{number}")
        need(in_turn, place, f"this must be number {number}, with the key “battle-{number}”")
        need(round <= battle["round"] <= campaign["round"], f"{place}.round", "this round is out of order")
        round = battle["round"]
        need(battle["moved_at"] <= campaign["revision"], f"{place}.moved_at", "there is no such revision")
        here = parties[battle["key"]]
        fighting = {each["faction"]: each for each in here.values() if _fights(each)}
        _check_target(battle, fighting, known, place)
        _check_phase(battle, place)
        _check_forces(here, fighting, known)
        _check_table(battle, fighting, known, place)
        if battle["phase"] not in OVER:
            now = (campaign["round"], campaign["phase"]) == (round, Phase.OFFENSIVE)
            need(now, f"{place}.phase", "a battle is open only in its own round's Offensive phase")
            _check_open(battle, here, known, engaged, place)
    _add_records(document, parties)
    _add_victories(document)


def _add_records(document: Document, parties: dict[str, dict[str, Row]]) -> None:
    """A5: count units' records from their battles, for an older file that has none."""
    lacking = [unit for unit in document["units"] if SURVIVED not in unit]
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for battle in document["battles"] if lacking else ():
        if battle["settled"]:
            forces = {party["faction"]: party["units"] for party in parties[battle["key"]].values()}
            for key, counts in earned(forces, battle["victor"], battle["outcome"].get("rescues", {})).items():
                totals[key].update(counts)
    for unit in lacking:
        counts = totals[unit["key"]]
        unit.update(survived=counts[SURVIVED], record=hero_record(counts) if unit["hero"] else {})


def _add_victories(document: Document) -> None:
    """G3: check the Factions' victories against the battles, and count them for an older file."""
    won: dict[str, list[int]] = defaultdict(list)  # the rounds, in order
    for battle in document["battles"]:
        if battle["victor"] and is_a_victory(battle["outcome"]):
            won[battle["victor"]].append(battle["round"])
    for place, faction in placed(document, "factions"):
        count = len(won[faction["key"]])
        faction.setdefault("victories", count)
        need(faction["victories"] == count, f"{place}.victories", f"its battles give {count}")
    for standing in document["standings"]:
        for row in standing["factions"]:
            row.setdefault("victories", bisect_right(won[row["key"]], standing["round"]))


def _fights(party: Row) -> bool:
    return party["side"] not in ("", Side.OUT)


def _among(keys: Iterable[str | None], allowed: Collection[str], place: str) -> None:
    for key in keys:
        if key is not None and key not in allowed:
            raise fault(place, f"“{key}” has no such part in this battle")


def _check_party(party: Row, battle: Row, place: str) -> None:
    key = f"{party['battle']}:{party['faction']}"
    need(party["key"] == key, f"{place}.key", f"this must be “{key}”")
    need(party["round"] == battle["round"], f"{place}.round", "this must be its battle's round")
    for name in ("side", "asked", "mustered_side"):
        need(battle["defender"] or party[name] != Side.DEFENDER, f"{place}.{name}", "no Faction defends")
    if party["asked"]:
        leads = party["faction"] in (battle["offensive"], battle["defender"])
        may_ask = party["side"] in ("", Side.MEDDLER) and not leads
        cause = "only a meddler or a Faction with no side asks, and only to attack or defend"
        need(may_ask and party["asked"] in (Side.ATTACKER, Side.DEFENDER), f"{place}.asked", cause)
    need(_fights(party) or not party["mustered"], f"{place}.mustered", "only those who fight muster")
    need(party["mustered"] or not party["units"], f"{place}.units", "these units were not mustered")
    after_roll = battle["tactics"] and party["units"]
    need(after_roll or not party.get("first_muster"), f"{place}.first_muster", "this needs a tactical roll")
    if battle["phase"] not in UNCLOSED and _fights(party):
        ready = party["mustered"] and party["mustered_side"] not in ("", Side.OUT)
        need(ready, place, "once the muster has closed, all who fight have mustered for a side")


def _check_target(battle: Row, fighting: dict[str, Row], known: Index, place: str) -> None:
    for lead, side in (("offensive", Side.ATTACKER), ("defender", Side.DEFENDER)):
        led = battle[lead] is None or fighting.get(battle[lead], {}).get("side") == side
        need(led, f"{place}.{lead}", f"this Faction needs a party whose side is “{side}”")
    sought = bool(battle["prize"]) + bool(battle["prisoner"])
    if battle["kind"] == Kind.QUEST:
        well_formed = sought == 1 and battle["fortification"] and not battle["battlefield"]
        need(well_formed, place, "a quest has a level, a prize or a prisoner, and no Battlefield")
    else:
        cause = "an Assault or a raid has a Battlefield, and no prize or prisoner"
        need(battle["battlefield"] and not sought, place, cause)
    shipped = not battle.get("shipment") or (battle["prize"] and battle["defender"])
    need(shipped, f"{place}.shipment", "a shipment is a prize that belongs to a Faction")
    if battle["defender"]:
        need(not battle["locals_value"], f"{place}.locals_value", "there are no locals if a Faction defends")
    else:
        cause = "an Assault, a rescue and a battle for treasure have a defender"
        defended = battle["kind"] == Kind.ASSAULT or battle["prisoner"] or battle["treasure"]
        need(not defended, f"{place}.defender", cause)
    cause = "the locals cannot lose more than they are worth"
    need(battle["locals_lost"] <= battle["locals_value"], f"{place}.locals_lost", cause)
    for key in battle["loot_in_use"]:
        if not (key == PRIZE and battle["prize"]):
            need_key(known["loot"], key, f"{place}.loot_in_use", "loot")


def _check_phase(battle: Row, place: str) -> None:
    phase, settled = battle["phase"], battle["settled"]
    closed, reported = phase not in UNCLOSED, phase in REPORTED
    claims = settled and phase == BattlePhase.SPOILS
    such = f"a battle that stands as this one does (“{phase}”)"
    # For each field: whether it must be set, and whether it may be.
    for name, must, may in (
        ("turn_order", (closed and phase != BattlePhase.DEPLOYMENT) or battle["tactics"], closed),
        ("report", reported, reported),
        ("reporter", False, reported),
        ("confirmed", settled, reported),
        ("settled", phase == BattlePhase.DONE, reported),
        ("outcome", settled, settled),
        ("victor", claims or battle["claim"], settled),
        ("battlefield", claims or battle["claim"], True),
        ("claim", False, phase == BattlePhase.DONE),
    ):
        if battle[name]:
            need(may, f"{place}.{name}", f"{such} cannot have this")
        else:
            need(not must, f"{place}.{name}", f"{such} needs this")


def _check_forces(parties: dict[str, Row], fighting: dict[str, Row], known: Index) -> None:
    seen = set()
    for within, party in parties.items():
        for place, unit in placed(party, "units", within):
            need_key(known["units"], unit["key"], f"{place}.key", "units")
            need(unit["key"] not in seen, f"{place}.key", "this unit is in the battle twice")
            seen.add(unit["key"])
            need(unit["value"], f"{place}.value", "a unit is worth more than nothing")
            hurt = unit.get("brought", 0) <= unit.get("damage", 0) <= most_damage(unit["size"])
            need(hurt, f"{place}.damage", "damage is less than Size, and no less than was brought")
            _among([unit.get("by")], fighting.keys() - {party["faction"]}, f"{place}.by")
            need(unit.get("by") or unit.get("fate") != CAPTURED, f"{place}.by", "a captive has a captor")


def _check_table(battle: Row, fighting: dict[str, Row], known: Index, place: str) -> None:
    everyone = sorted([*fighting, *[LOCALS] * bool(battle["locals_value"])])
    armed = [key for key in everyone if key == LOCALS or fighting[key]["units"]]  # U4
    order, cause = battle["turn_order"], "this must name everyone who has units, once"
    need(not order or sorted(order) == armed, f"{place}.turn_order", cause)
    cause = "this must name everyone who fights, once"
    _among(battle["bennies_given"], order, f"{place}.bennies_given")
    for key, left in battle["bennies"].items():
        need(0 < left <= battle["bennies_given"].get(key, 0), f"{place}.bennies", "these were never given")
    for name in ("reporter", "victor"):
        _among([battle[name]], fighting, f"{place}.{name}")
    if battle["outcome"]:
        paid = sorted(payout["key"] for payout in battle["outcome"]["payouts"])
        need(paid == everyone, f"{place}.outcome.payouts", cause)
    if tactics := battle["tactics"]:
        forces = {LOCALS} & set(order) | {
            key + GARRISON_SUFFIX * unit.get("garrison", False)
            for key, party in fighting.items()
            for unit in party["units"]
        }
        for name in ("order", "scores"):
            need(sorted(tactics[name]) == sorted(forces), f"{place}.tactics.{name}", cause)
        named = [*tactics["dice"], *tactics["swaps"], *tactics["swaps"].values(), *tactics["ambush"]]
        _among(named, forces, f"{place}.tactics")
    if battle["report"]:
        _check_report(battle, fighting, known, f"{place}.report")


def _check_report(battle: Row, fighting: dict[str, Row], known: Index, place: str) -> None:
    for name, value in battle["report"].items():
        need(name in REPORT_FIELDS, f"{place}.{name}", "a report has no such field")
        need(value is not None or name in ("played_on", "locals_lost"), f"{place}.{name}", "this is null")
    report = Report.read(battle["report"])
    for name, factions in {
        "sides": report.sides,
        "conceded": report.conceded,
        "fought_on": report.fought_on,
        "suicide_runs": report.suicide_runs,
        "bricks": report.bricks,
        "treasure": report.treasure,
        "resources": report.resources,
        "loot": report.loot.values(),
        "prisoners": report.prisoners.values(),
        "glory_to": [key for keys in report.glory_to.values() for key in keys],
        "casualties": [each.get("by") for each in report.casualties],
    }.items():
        _among(factions, fighting, f"{place}.{name}")
    _among(report.glory_to, {*fighting, *battle["turn_order"]}, f"{place}.glory_to")
    mustered = {unit["key"] for party in fighting.values() for unit in party["units"]}
    _among((each["unit"] for each in report.casualties), mustered, f"{place}.casualties")
    _among(report.prisoners, known["units"], f"{place}.prisoners")
    _among(report.loot.keys() - ({PRIZE} if battle["prize"] else set()), known["loot"], f"{place}.loot")


def _check_open(
    battle: Row, parties: dict[str, Row], known: Index, engaged: set[tuple[str, str]], place: str
) -> None:
    if key := battle["battlefield"]:
        holder = "victor" if battle["settled"] else "defender"
        held = known["battlefields"][key]["owner"] == battle[holder]
        need(held, f"{place}.{holder}", "this must be the Battlefield's owner")
        need(("battlefield", key) not in engaged, f"{place}.battlefield", "another battle is open there")
        engaged.add(("battlefield", key))
    borne = [item for item in known["loot"].values() if item.get("bearer")]
    for within, party in parties.items():
        if not (_fights(party) or party["asked"]):
            continue
        key = party["faction"]
        free = known["factions"][key]["status"] == Status.PRESENT and ("faction", key) not in engaged
        need(free, f"{within}.faction", "this Faction is away, retired or in another open battle")
        engaged.add(("faction", key))
        for spot, fighter in () if battle["settled"] else placed(party, "units", within):
            unit = known["units"][fighter["key"]]
            same = all(unit[name] == fighter.get(name, False) for name in ("size", "value", "hero"))
            serves = same and unit["faction"] == key and not unit["gone"]
            need(serves, spot, "this is not a unit of the Faction's Army, as it now stands")
            items = [item for item in borne if item["bearer"] == fighter["key"]]
            told = (sorted(fighter.get("bears", ())), fighter.get("borne", 0))
            same = told == (sorted(item["key"] for item in items), sum(item["value"] for item in items))
            need(same, f"{spot}.bears", "this is not the loot that the unit bears")
    for key in () if battle["settled"] else set(battle["loot_in_use"]) - {PRIZE}:
        item = known["loot"][key]
        at = known["factions"][item["carrier"]]["headquarters"] if item.get("bearer") else item["at"]
        at_stake = at and at == battle["battlefield"] and not item["gone"]
        need(at_stake, f"{place}.loot_in_use", f"“{key}” is not at stake here")
