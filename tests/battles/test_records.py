"""A5: units' records, which are running totals that no entry images."""

import json
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from campaign.seasons.founding import new_season
from factions.models import Unit
from ledger import gateway
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.support.war import War

FATES = [
    {"unit": "cinder", "fate": "captured", "by": "lions"},
    {"unit": "spear-1", "fate": "withdrawn"},
    {"unit": "spear-2", "fate": "destroyed"},
]
RECORDS = {
    "leona": (1, {"battles": 1, "victories": 1}),
    "spear-1": (1, {}),
    "cinder": (0, {"battles": 1, "captures": 1}),
    "axe-1": (1, {}),
}


def conquer(war):
    war.assault("lions", "ash-hold", ["leona", "spear-1", "spear-2"], ["cinder", "axe-1"])
    war.do("report-result", casualties=FATES, conceded=["dragons"])
    war.do("claim-battlefield", faction="lions", choice="keep")


def records(war):
    units = Unit.objects.filter(campaign=war.campaign)
    return {unit.key: (unit.survived, unit.record) for unit in units if unit.survived or unit.record}


def test_a_record_follows_the_settled_battles_through_any_rewind(war):
    start = war.campaign.revision
    conquer(war)
    end = war.campaign.revision
    assert records(war) == RECORDS
    war.do("undo", to=start)
    assert records(war) == {}
    war.assault("lions", "dojo", ["leona"], [])
    war.do("report-result", casualties=[{"unit": "leona", "fate": "destroyed"}])
    assert records(war) == {"leona": (0, {"battles": 1, "falls": 1})}
    war.do("undo", to=end)
    assert records(war) == RECORDS


def test_a_record_stays_with_its_unit_when_a_rewind_gives_the_key_to_another(war):
    war.do("declare-offensive", faction="lions", kind="raid", battlefield="ash-hold")
    declared, ends = war.campaign.revision, []
    for _ in range(2):
        war.do("introduce-hero", faction="lions", name="Rex")
        war.do("muster", faction="lions", units=["rex"])
        war.do("close-muster", force=True)
        war.do("report-result")
        ends.append(war.campaign.revision)
        war.do("undo", to=declared)
    for end in ends * 2:
        war.do("undo", to=end)
        assert records(war)["rex"] == (1, {"battles": 1})


def test_the_migration_counts_older_battles_and_they_can_still_be_undone(war):
    start = war.campaign.revision
    conquer(war)
    with gateway.locked(war.campaign.pk):
        Unit.objects.update(survived=0, record={})
        migration = import_module("battles.migrations.0009_records")
        migration.count_records(apps, SimpleNamespace(connection=connection))
    assert records(war) == RECORDS
    war.do("undo", to=start)
    assert records(war) == {}


def test_an_older_export_has_its_records_counted(war):
    conquer(war)
    older = json.loads(export(war))
    for unit in older["units"]:
        del unit["survived"], unit["record"], unit["honours"]
    del older["campaign"]["settings"]["enlist_share"]
    copy = imported(json.dumps(older).encode())
    assert records(copy) == RECORDS
    unchanged = copy.do("change-settings", settings={"enlist_share": 0.5})
    assert unchanged.summary == "The house rules were left as they were."


def test_a_new_season_and_its_export_keep_records_honours_bearers_and_facilities(war):
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", prize="Gem", level=1)
    war.do("muster", faction="lions", units=["leona", "spear-1"])
    war.do("close-muster", force=True)
    war.do("report-result", loot={"prize": "lions"})
    war.do("bear-loot", faction="lions", loot="gem", unit="leona")
    war.do("award-honour", unit="leona", honour="Bold")
    war.do("edit", battlefield="lion-keep", facilities=["Sawmill"])
    new_season(war.books_for(war.gm), "Second", "present")
    season = War.latest()
    for name in ("units", "loot", "battlefields"):
        assert season.state[name] == war.state[name]
    assert season.loot("gem").bearer.hero_record["battles"] == 1
    season.do("start-campaign")
    season.assault("lions", "dojo", ["leona"], [])
    copy = check_round_trip(season)
    copy.do("report-result")
    assert records(copy)["leona"] == (2, {"battles": 2, "victories": 1})
    third = new_season(copy.books_for(copy.gm), "Third", "founding")
    assert Unit.objects.get(campaign=third, key="leona").survived == 1
