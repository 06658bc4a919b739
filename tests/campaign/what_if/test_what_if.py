"""What is foretold is what happens."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.core.targets import targets
from campaign.models import Plan, StandingOrders
from campaign.what_if.attacks import attack
from campaign.what_if.fielding import fielding
from campaign.what_if.sending import forces
from tests.campaign.plans.test_standing_orders import order
from tests.support.war import border_war

PAGE = "/c/border-war/factions/lions/what-if/"
AXES = ["cinder", *(f"axe-{number}" for number in range(1, 7))]


def foretell(war, kind, place, keys):
    books = war.books
    units = [war.unit(key) for key in keys]
    told = attack(books, war.faction("lions"), kind, war.battlefield(place), units)
    assert not books.changes()
    return told


def body(answer):
    return answer.text.partition("<h1>")[2].partition("</main>")[0]


@pytest.mark.parametrize(
    ("kind", "place", "keys", "figures"),
    [
        ("assault", "ash-hold", ["spear-1", "spear-2"], (1, {"Lions": 2}, 13, 3, True)),
        ("raid", "ash-hold", ["leona", "spear-1", "spear-2", "spear-3"], (2, {"Lions": 1}, 13, 3, False)),
        ("raid", "moor", ["leona"], (1, {}, 4, 0, True)),
    ],
)
def test_an_attack_goes_as_foretold(db, kind, place, keys, figures):
    war = border_war(offensives_per_round=2)  # so that no income follows the battle
    war.do("add-battlefield", name="Moor", production=2)
    war.do("ruling", reason="Fame", faction="lions", glory=3, alert=2)
    war.do("ruling", reason="Grown", unit="spear-3", size=2, value=3)
    war.do("ruling", reason="Caught", unit="spear-6", held_at="ash-hold")
    told, before = foretell(war, kind, place, keys), war.faction("lions")
    assert (told.cost, told.bennies, told.budget, told.glory, told.ground) == figures

    war.do("declare-offensive", faction="lions", kind=kind, battlefield=place)
    war.do("muster", faction="lions", units=keys)
    war.do("close-muster", force=True)
    battle, paid = war.battle(), war.faction("lions")
    assert told.cost == before.glory - paid.glory
    assert told.bennies == {key.title(): count for key, count in battle.bennies.items()}
    assert told.first == battle.turn_order[0].title()
    held = {
        "casualties": [{"unit": key, "fate": "destroyed"} for key in AXES],
        "treasure": {"lions": 11},
        "prisoners": {"spear-6": "lions"},
    }
    war.do(
        "report-result", resources={"lions": battle.battlefield.working}, **(held if battle.defender else {})
    )
    after = war.faction("lions")
    assert (told.budget, told.glory) == (after.budget - paid.budget, after.glory - paid.glory)
    assert told.ground == (war.battlefield(place).owner == after)
    assert told.events == war.battle().outcome["events"]


def test_the_largest_garrison_leaves_out_the_large_and_the_captured(war):
    war.do("ruling", reason="Grown", unit="axe-1", size=3, value=3)
    war.do("ruling", reason="Caught", unit="axe-2", held_at="dojo")
    garrison = targets(war.books, war.faction("lions"))[0].garrison
    assert (garrison.value, garrison.units) == (6, "Cinder and 4 × Axe")
    war.assault("lions", "ash-hold", ["leona"])
    assert any(garrison.units in entry.summary for entry in war.campaign.entries.all())


def test_a_force_is_refused_as_the_muster_would_refuse_it(war):
    war.do("ruling", reason="Grown", unit="spear-1", size=2, value=2)
    small, large = forces(war.books, war.faction("lions"))
    assert (small.value, small.cost, small.refusal, large.value, large.cost) == (7, 0, None, 9, 2)
    assert foretell(war, "raid", "dojo", ["spear-2"]).code == "hero-needed"
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="dojo")
    assert war.refused("muster", faction="lions", units=["spear-1"]).message == large.refusal.message


def test_no_secret_is_read(war):
    gm = war.client()
    before = body(gm.get(PAGE))
    order(war, "dragons", garrisons={"ash-hold": ["axe-1"]})
    order(war, "ninjas", side="meddler", units=["shade-1"])
    with CaptureQueriesContext(connection) as seen:
        assert body(gm.get(PAGE)) == before
    secrets = (Plan._meta.db_table, StandingOrders._meta.db_table)
    assert not [query for query in seen for table in secrets if table in query["sql"]]


def test_the_page_stores_nothing_and_asks_little(war):
    for number in range(8):
        war.do("add-battlefield", name=f"Moor {number}", owner="ninjas", production=1, fortification=1)
    fan, before = war.client(war.member("fan", "spectator")), war.dump()
    with CaptureQueriesContext(connection) as seen:
        text = fan.get(PAGE, {"count.spear-1": "3"}).text
    assert len(seen) <= 12
    assert text.count("<b>3</b> for Lions") == 6 and text.count("needs a Hero") == 6
    assert fan.get(PAGE, {"page": "2"}).text.count("At best") == 8
    assert fan.get(PAGE, {"target": "dojo"}).text.count("At best") == 2
    assert war.dump() == before


def test_it_looks_ahead_from_any_turn_but_not_from_a_battle(war):
    gm = war.client()
    assert gm.get(PAGE.replace("lions", "ninjas")).text.count("At best") == 4
    war.assault("lions", "ash-hold", ["leona"])
    assert "cannot join another battle" in gm.get(PAGE).text
    war.do("report-result", conceded=["lions"])
    assert war.campaign.phase == "development" and gm.get(PAGE).text.count("At best") == 4


@pytest.mark.parametrize(
    ("size", "value", "alert", "bricks"), [(3, 2, 3, 5), (1, "3.25", 4, 9), (1, 1, 1, 0)]
)
def test_a_unit_takes_just_what_was_foretold(war, size, value, alert, bricks):
    war.to_development()
    value = Decimal(value)
    war.do("ruling", reason="Fame", faction="lions", glory=size, sacrifice=bricks, budget=value)
    needs = fielding(war.books, war.faction("lions"), size, value)
    assert (needs.alert, needs.bricks.cost, needs.within_reach) == (alert, bricks, True)
    for level in range(2, alert + 1):
        war.do("raise-alert", faction="lions", sacrifice=level)
    war.do("recruit", faction="lions", name="Ram", size=size, value=value)
    lions = war.faction("lions")
    assert (lions.sacrifice, lions.budget, lions.capacity_used) == (0, 0, needs.capacity.cost)
    war.do("close-development")
    war.do("pass-offensive", faction="dragons")
    war.do("close-development")
    war.do("pass-offensive", faction="ninjas")
    war.do("close-development")
    war.assault("lions", "dojo", ["ram"])
    assert needs.sending.cost == size - war.faction("lions").glory


def test_what_is_missing_is_named(war):
    war.do("ruling", reason="Grown", unit="spear-1", size=2, value=2)
    war.to_development()
    text = war.client().get(f"{PAGE}unit/", {"size": "3", "value": "7½"}).text
    for words in ("Rise to Alert 8: 35 bricks", "35 short", "1.5Ü short", "Alert 2 for 2 bricks"):
        assert words in text


def test_bad_input_is_refused_and_kept(war):
    gm = war.client()
    for typed in ("NaN", "-1", "1e9", "9" * 30, "0.3", "1001"):
        for address, asked in (("", {"count.spear-1": typed}), ("unit/", {"size": "1", "value": typed})):
            answer = gm.get(PAGE + address, asked)
            assert answer.status_code == 400 and f'value="{typed}"' in answer.text
    assert gm.get(f"{PAGE}unit/", {"size": "100", "value": "1000"}).status_code == 200
    assert gm.get(PAGE, {"page": "x", "target": "nowhere"}).status_code == 200
