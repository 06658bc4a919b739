"""A batch's work grows no faster than its steps. Work is counted, never timed."""

import sys
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from factions.commands import army
from factions.models import Unit
from ledger import gateway
from ledger.snapshots import columns
from tests.support.walking import rolled_back
from tests.support.war import War

SHORT, LONG, SLACK = 10, 40, 1.05


def recruit(count=20, name="Spear"):
    return {"type": "recruit", "faction": "lions", "name": name, "count": count}


# Given a step's number, the commands that make it up.
STEPS = {
    "one name": lambda n: [recruit()],
    "names with one stem": lambda n: [recruit(name=chr(0x9F00 + n))],
    "lists": lambda n: [
        {"type": "recruit-list", "faction": "lions", "units": [{"name": "Spear", "count": 20}]}
    ],
    "dismissals": lambda n: [
        recruit(),
        {"type": "dismiss-unit", "faction": "lions", "unit": f"spear-{n + 1}"},
    ],
    "rulings": lambda n: [
        recruit(),
        {"type": "ruling", "unit": f"spear-{n + 1}", "value": 2, "reason": "So"},
    ],
    "rounds": lambda n: [
        *([] if n else [{"type": "start-campaign"}]),
        {"type": "pass-offensive", "faction": ("lions", "owls")[n % 2]},
        recruit(),
        {"type": "close-development"},
    ],
}


@pytest.fixture
def rich(db):
    war = War(start_budget=10**6, base_capacity=1000)
    war.found("Lions", "Lion Keep")
    war.found("Owls", "Roost")
    return war


@contextmanager
def counted():
    """Lines of our own Python that are run, and hundreds of SQLite's instructions."""
    work, tracer = Counter(), sys.gettrace()

    def line(frame, event, argument):
        work["python"] += 1
        return line

    def call(frame, event, argument):
        ours = frame.f_globals.get("__name__", "").startswith(
            ("ledger.", "factions.", "battles.", "campaign.")
        )
        return line if ours else None

    sqlite = connection.connection if connection.vendor == "sqlite" else None
    if sqlite:
        sqlite.set_progress_handler(lambda: work.update(["database"]), 100)
    sys.settrace(call)
    try:
        yield work
    finally:
        sys.settrace(tracer)
        if sqlite:
            sqlite.set_progress_handler(None, 0)


@pytest.mark.slow
@pytest.mark.parametrize("kind", STEPS)
def test_four_times_the_steps_are_at_most_four_times_the_work(rich, kind):
    def cost(give, steps):
        commands = [command for number in range(steps) for command in STEPS[kind](number)]
        with rolled_back(), counted() as work:
            give({"commands": commands})
        return work

    def rehearse(given):
        gateway.rehearse(rich.books_for(rich.gm), "batch", given)

    for give in (rehearse, lambda given: rich.give("batch", **given)):
        short, long = cost(give, SHORT), cost(give, LONG)
        assert short["python"]
        for measure in short:
            assert long[measure] <= SLACK * LONG / SHORT * (short[measure] + 1), measure


@pytest.mark.parametrize(
    "step", [recruit(500), STEPS["lists"](0)[0] | {"units": [{"name": "A", "count": 250}] * 2}]
)
def test_a_batch_past_the_limit_is_refused_before_any_unit_is_made(rich, step):
    with CaptureQueriesContext(connection) as queries, counted() as work:
        refusal = rich.refused("batch", commands=[step] * 200)
    assert (refusal.code, refusal.step) == ("invalid", 40)
    assert "room for 20,000 living units" in refusal.message
    assert not [query for query in queries if query["sql"].startswith("INSERT")]
    assert work["python"] < 20_000


def test_a_batch_may_use_the_room_that_it_frees(war, monkeypatch):
    monkeypatch.setattr(army, "MOST_UNITS", len(war.state["units"]))
    war.assault("lions", "ash-hold", ["spear-1"])
    report = {"type": "report-result", "casualties": [{"unit": "axe-1", "fate": "destroyed"}]}
    assert war.refused("batch", commands=[report, recruit(2)]).step == 1
    war.do("batch", commands=[report, recruit(1)])
    dismiss = {"type": "dismiss-unit", "faction": "lions", "unit": "spear-2"}
    assert war.refused("batch", commands=[dismiss, recruit(1), recruit(1)]).step == 2
    assert len(war.do("batch", commands=[dismiss, recruit(1)]).created) == 1


@pytest.mark.parametrize("writing", [False, True])
def test_the_books_find_and_count_what_a_look_at_every_row_would(war, writing):
    dice, owners = Random(5), [war.faction(key).pk for key in ("lions", "dragons")]
    units = {unit.key: {name: getattr(unit, name) for name in columns(Unit)} for unit in Unit.objects.all()}
    with gateway.locked(war.campaign.pk) as held:
        books = held if writing else held.trial()
        for turn in range(120):
            if dice.random() < 0.2:
                unit = books.add(Unit(key=f"new-{turn}", name="New", faction_id=owners[0], size=1, value=1))
            else:
                key = dice.choice([key for key, each in units.items() if not each["void"]])
                unit = books.keyed(Unit, [key])[key]
                changes = [("gone", ""), ("gone", "destroyed"), ("faction_id", dice.choice(owners))]
                setattr(unit, *dice.choice([*changes * 3, ("void", True)]))
            units[unit.key] = {name: getattr(unit, name) for name in columns(Unit)}
            living = [each for each in units.values() if not each["void"] and not each["gone"]]
            if turn > 5:
                assert books.tally(Unit, ["faction_id"], gone="") == Counter(
                    (u["faction_id"],) for u in living
                )
            if turn > 60:
                found = books.find(Unit, gone="", faction_id=owners[1], held_at_id__isnull=True)
                assert {u.key for u in found} == {u["key"] for u in living if u["faction_id"] == owners[1]}
