"""The unwritten changes in rehearsed books, in the game's words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from battles.models import Battle, BattlePhase
from campaign.core.figures import moved
from campaign.core.ranking import goal_told
from factions.counters import counters
from factions.models import Battlefield, Faction, Unit
from ledger.books import Books
from ledger.models import Campaign, Phase
from ledger.snapshots import plain, put_back
from playbook.moments import BATTLE_NOW
from playbook.settings import Settings
from playbook.words import counted, inches, listed

Told = list[tuple[str, str]]
Pairs = list[tuple[Any, Any]]  # each row as it is stored, and as it would be
FIGURES = {
    "faction": (
        *("name", "status", "budget", "glory", "sacrifice", "alert", "headquarters", "team"),
        *("npc", "absent", "holds_offensive", "finished", "capacity_used"),
    ),
    "battlefield": ("name", "owner", "production", "disrupted", "fortification"),
    "unit": ("name", "size", "value", "damage", "defeated", "held_at", "stat_card"),
    "statcard": ("name", "size", "value"),
    "loot": ("name", "value", "at", "carrier", "bearer"),
}
MENTIONED = {
    "notes": "other notes",
    "colour": "another colour",
    **dict.fromkeys(("crest_shape", "emblem"), "another crest"),
    "position": "another place in the order",
    **dict.fromkeys(
        ("command_die", "scout", "action", "move", "armor", "power", "deflection"), "other stats"
    ),
    **{name: f"other {name}" for name in ("weapons", "equipment", "specialties", "honours")},
    "facilities": "other names for its Facilities",
}
MOST_NAMES = 6


def differences(books: Books) -> Iterator[tuple[str, Told]]:
    pairs: dict[str, Pairs] = defaultdict(list)
    for change in books.changes():
        then = books.row_of(change)
        today = copy(then)
        put_back(today, change["before"])
        pairs[change["kind"]].append((today, then))
    for kind in FIGURES:
        pairs[kind].sort(key=lambda pair: pair[1].pk)
    yield "The campaign", [line for pair in pairs["campaign"] for line in _campaign(*pair)]
    yield "Factions", _things("faction", pairs["faction"])
    yield "Battlefields", _things("battlefield", pairs["battlefield"])
    yield "Armies", _armies(pairs["unit"])
    yield "Stat cards", _things("statcard", pairs["statcard"])
    yield "Loot", _things("loot", pairs["loot"])
    yield "Battles", _battles(books, pairs["battle"], pairs["party"])
    yield "Table games", _table_games(books, pairs["profile"], pairs["tablerules"])


def _moment(campaign: Campaign) -> str:
    if campaign.phase == Phase.SETUP:
        return "the set-up"
    if campaign.phase == Phase.ENDED:
        return f"the end, in round {campaign.round}"
    return f"round {campaign.round}’s {campaign.phase} phase"


def _campaign(today: Campaign, then: Campaign) -> Iterator[tuple[str, str]]:
    if _moment(today) != _moment(then):
        yield "Round and phase", f"from {_moment(today)} to {_moment(then)}"
    if today.ranking != then.ranking:
        yield "Ranking", f"from {today.ranking_label} to {then.ranking_label}"
    if today.goal != then.goal:
        yield "Goal", goal_told(then) or "none"
    defined = {each.key: each for each in counters(today)}
    for counter in counters(then):
        if defined.pop(counter.key, None) != counter:
            told = f"{counter.per_round} a round and {counter.per_victory} a victory"
            yield counter.name, f"a counter, with {told}"
    yield from ((counter.name, "no longer a counter") for counter in defined.values())
    stored, restored = (plain(vars(Settings.read(each.settings))) for each in (today, then))
    for name, value in sorted(restored.items()):
        if (was := stored[name]) != value:
            yield "House rule", moved(name, _setting(was), _setting(value))


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (", ".join(map(str, value)) or "none") if isinstance(value, list) else str(value)


def _is_gone(row: Any) -> bool:
    return bool(row.void or getattr(row, "gone", "") or getattr(row, "phase", "") == BattlePhase.CALLED_OFF)


def _moves(kind: str, today: Any, then: Any) -> list[str]:
    figures = [(name, getattr(today, name), getattr(then, name)) for name in FIGURES[kind]]
    return [
        *(moved(name, was, now) for name, was, now in figures if was != now),
        *(_counters(today, then) if kind == "faction" else ()),
        *dict.fromkeys(
            words for name, words in MENTIONED.items() if getattr(today, name, "") != getattr(then, name, "")
        ),
    ]


def _counters(today: Any, then: Any) -> Iterator[str]:
    names = {each.key: each.name for each in counters(then.books.campaign)}
    for key, name in names.items():
        if (was := today.counters.get(key, 0)) != (now := then.counters.get(key, 0)):
            yield f"{name} from {was} to {now}"


def _return_of(row: Any) -> str:
    if isinstance(row, Faction):
        return f"comes back, with {row.glory} Glory, {row.sacrifice} Sacrifice and {inches(row.budget)}"
    if isinstance(row, Battlefield):
        return f"comes back, owned by {row.owner}" if row.owner else "comes back, unclaimed"
    return "comes back"


def _things(kind: str, pairs: Pairs) -> Told:
    told = []
    for today, then in pairs:
        if _is_gone(today) != _is_gone(then):
            told.append((then.name, _return_of(then)) if _is_gone(today) else (today.name, "vanishes"))
        elif not _is_gone(then) and (moves := _moves(kind, today, then)):
            told.append((today.name, "; ".join(moves)))
    return told


def _fate(today: Unit, then: Unit) -> str:
    if _is_gone(today) or _is_gone(then):
        return "" if _is_gone(today) == _is_gone(then) else "coming back" if _is_gone(today) else "vanishing"
    given = [moved("owner", today.faction, then.faction)] if today.faction_id != then.faction_id else []
    return "; ".join(given + _moves("unit", today, then))


def _armies(pairs: Pairs) -> Told:
    """The changes to units. Units with one Faction and one fate are one line."""
    alike: dict[tuple[int, str], list[Unit]] = defaultdict(list)
    for today, then in pairs:
        if fate := _fate(today, then):
            unit = then if _is_gone(today) else today
            alike[unit.faction_id, fate].append(unit)
    return [
        (
            units[0].faction.name,
            f"{counted(len(units), 'unit')} ({_names(each.name for each in units)}): {fate}",
        )
        for (_, fate), units in sorted(alike.items())
    ]


def _names(names: Iterable[str]) -> str:
    counts = Counter(names).most_common()
    lone_first = sorted(counts[:MOST_NAMES], key=lambda each: each[1] > 1)
    parts = [name if count == 1 else f"{count} × {name}" for name, count in lone_first]
    rest = sum(count for _, count in counts[MOST_NAMES:])
    return listed(parts + ([f"{rest} more"] if rest else []))


def _battles(books: Books, pairs: Pairs, parties: Pairs) -> Told:
    touched = {then.battle_id for _, then in parties} - {then.pk for _, then in pairs}
    held = books.by_id(Battle, touched)
    told = []
    for today, then in sorted(pairs + [(held[pk], held[pk]) for pk in touched], key=lambda pair: pair[1].pk):
        if _is_gone(today) and _is_gone(then):
            continue
        if _is_gone(then):
            words = "never happens"
        elif _is_gone(today):
            words = (
                f"comes back, and {BATTLE_NOW[then.phase]}" if then.is_open else "comes back, with its result"
            )
        elif today.phase != then.phase:
            words = f"{BATTLE_NOW[then.phase]} again"
        else:
            words = "its sides, forces or losses go back to how they were"
        told.append((f"{then.title}, round {then.round}", words))
    return told


def _table_games(books: Books, profiles: Pairs, rules: Pairs) -> Told:
    ids = sorted({then.unit_id for _, then in profiles})
    units = books.by_id(Unit, ids)
    told = [("Profiles", f"as they were then, for {_names(units[pk].name for pk in ids)}")] if ids else []
    return told + ([("House rules", "as they were then")] if rules else [])
