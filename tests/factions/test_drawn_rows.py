"""A count is for the units that its row showed, whichever of them the row was named for."""

import pytest

from campaign.models.plans import Plan, StandingOrders
from tests.support.copies import copied
from tests.support.tabletop import Forms, address, fates, forms_in, keys, melee, party
from tests.support.tapping import tap_on
from tests.support.war import War

pytestmark = pytest.mark.django_db
GONE = "have since changed or gone"


@pytest.fixture
@copied
def war():
    """In development, where the Armies can change."""
    war = War()
    war.found("Greens", "Warren", "Goblin", count=3)
    war.do("recruit", faction="greens", name="Archer", count=5)
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("ruling", reason="Rich", faction="greens", alert=3)
    war.do("start-campaign")
    war.next_round()
    war.to_development()
    return war


def record_url(war):
    return f"/c/{war.slug}/record/"


def filled_in(war, **more):
    """3 Goblins and 4 of 5 Archers, of whom 2 fall, against 6 Axes who concede."""
    client = war.client()
    [form] = forms_in(client.get(record_url(war)), "record")
    form |= {"faction": "greens", "battlefield": "ash-hold"}
    form |= {"sent.goblin-1": "3", "sent.archer-1": "4", "garrison.axe-1": "6"}
    form["allow"] = client.post(record_url(war), form).context["record"].first_offers
    form["units.archer-1.count"][0] = "2"
    return form | {"conceded.dragons": "on", "send": "yes", **more}


def dismiss(war, *units):
    for unit in units:
        war.do("dismiss-unit", faction="greens", unit=unit)


@pytest.mark.parametrize(
    ("command", "fields"),
    [("dismiss-unit", {}), ("upgrade-unit", {"value": 2}), ("give", {"to": "dragons"})],
)
def test_a_waiting_battle_is_recorded_with_the_force_as_typed(war, command, fields):
    form = filled_in(war)
    war.do(command, faction="greens", unit="archer-1", **fields)
    assert war.client().post(record_url(war), form).status_code == 302
    force = [each.key for each in party(war, "greens").fighters]
    assert force == [*keys("goblin", 3), *keys("archer", 5)[1:]]
    assert (list(fates(war, "greens")), war.battle().bennies_given) == (
        ["archer-4", "archer-5"],
        {"dragons": 1},
    )


@pytest.mark.parametrize(
    ("gone", "cause"),
    [(2, "Archer: 4 are counted, and the Army has 3."), (5, f"The units counted as Archer {GONE}.")],
)
def test_or_it_comes_back_with_its_cause(war, gone, cause):
    form = filled_in(war)
    dismiss(war, *keys("archer", gone))
    before = war.dump()
    answer = war.client().post(record_url(war), form)
    assert (answer.status_code, war.dump()) == (400, before)
    assert cause in answer.context["unsolved"][0].message
    assert forms_in(answer, "record")[0]["sent.goblin-1"] == ["3"]


@pytest.mark.parametrize(
    ("stale", "cause"),
    [
        ({"rows": ""}, GONE),  # a draft from before forms had marks
        ({"rows": "[1]"}, GONE),
        ({"defended_by": "owls"}, "now has another defender: Dragons"),
        ({"use.gem": "on"}, "loot that was used or claimed is no longer there"),
        ({"loot.gem": "greens"}, "loot that was used or claimed is no longer there"),
        ({"prisoners.talon-1": "greens"}, GONE),
    ],
)
def test_nothing_else_that_was_typed_is_dropped_unsaid(war, stale, cause):
    form = filled_in(war, **stale)
    dismiss(war, "archer-1")
    answer = war.client().post(record_url(war), form)
    assert cause in answer.context["unsolved"][0].message


def test_a_battle_with_nobody_counted_is_refused_and_keeps_its_story(war):
    nobody = {"sent.goblin-1": "0", "sent.archer-1": "0", "garrison.axe-1": "0", "story": "Quiet."}
    answer = war.client().post(record_url(war), filled_in(war, **nobody))
    assert "must muster at least one unit" in answer.context["unsolved"][0].message
    assert forms_in(answer, "record")[0]["story"] == ["Quiet."]


@pytest.mark.parametrize("path", ["draft/", "side/"])
def test_plans_and_standing_orders(war, path):
    client, url = war.client(war.member("gob", factions=["greens"])), f"/c/{war.slug}/plans/greens/{path}"
    form = Forms(client.get(url)).forms[-1] | {"count.archer-1": "1"}
    form |= {"battlefield": "ash-hold", "side": "meddler"}
    war.do("upgrade-unit", faction="greens", unit="archer-1", value=2)
    assert client.post(url, form).status_code == 302
    assert [each.units for each in (*Plan.objects.all(), *StandingOrders.objects.all())] == [["archer-2"]]
    dismiss(war, *keys("archer", 5)[1:])
    assert f"Archer {GONE}" in client.post(url, form).text


def test_the_muster_picker(war):
    war.do("close-development")
    war.do("declare-offensive", faction="greens", kind="assault", battlefield="ash-hold")
    url = address(war, "battle") + "muster/greens/"
    [form] = forms_in(war.client().get(url), "muster")
    war.do("undo")
    war.do("ruling", reason="Taller", unit="archer-1", value=2)
    war.do("declare-offensive", faction="greens", kind="assault", battlefield="ash-hold")
    war.client().post(url, form | {"units.archer-1": "1"})
    assert [each.key for each in party(war, "greens").fighters] == ["archer-2"]


def muster_again(war, units):
    war.do("reopen-muster")
    war.do("muster", faction="lions", units=units)
    war.do("close-muster", force=True)
    war.do("begin-combat")


def test_the_result_after_another_muster():
    war = melee()
    url = address(war, "result")
    [form] = forms_in(war.client().get(url), "report-result")
    form["units.spear-1.count"][0] = "2"
    muster_again(war, keys("spear", 4)[1:])
    preview = war.client().post(url, form).context["preview"]
    assert [each["unit"] for each in preview.report["casualties"]] == ["spear-3", "spear-4"]
    muster_again(war, ["leona"])
    assert f"Spear {GONE}" in war.client().post(url, form).text


def test_a_tracker_tap_after_another_muster_is_refused():
    war = melee()
    url = address(war, "combat")
    form = tap_on(war.client().get(url), "#figure-spear-1")
    muster_again(war, keys("spear", 4)[1:])
    assert war.client().post(url, form).status_code == 409
    assert fates(war, "lions") == {}
