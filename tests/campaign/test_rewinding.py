"""An undo or a rewind loses no plan, deadline or notice, and sets nothing off."""

import pytest
from bs4 import BeautifulSoup

from campaign.models import Notice, Plan
from campaign.plans.standing_orders import give_orders
from campaign.plans.turns import declare_due_plans, declare_now
from campaign.timetable import setting
from ledger.models import Entry
from tests.campaign.plans.test_plans import ASSAULT, QUEST, RAID, address, plan, tried
from tests.campaign.timetable.test_deadlines import start
from tests.support.war import border_war

RESUME = "/api/v1/campaigns/border-war/timetable/resume/"


@pytest.fixture
def dragon(war):
    return war.member("dragon", factions=["dragons"])


@pytest.fixture
def timed(war, monkeypatch):
    return start(war, monkeypatch)


def resume(war):
    assert war.client().post(RESUME).json()["held"] is False


def fires(war):
    revision = war.campaign.revision
    declare_due_plans()
    return war.campaign.revision > revision


def waiting(war, user):
    return len(war.client(user).get(address()).json()["waiting"])


@pytest.fixture
def sealed(db):
    """Two Offensives. The Lions attacked the Dragons, who sealed a plan; and the GM went back to before that."""
    war = border_war(offensives_per_round=2)
    war.dragon, began = war.member("dragon", factions=["dragons"]), war.campaign.revision
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    plan(war, war.dragon, RAID)
    war.do("undo", to=began)
    return war


def test_a_sealed_plan_does_not_fire_until_the_gm_resumes_play(sealed):
    assert not fires(sealed)
    sealed.do("ruling", faction="lions", glory=2, reason="Still mending")
    assert not fires(sealed) and waiting(sealed, sealed.dragon) == 1
    assert sealed.client(sealed.dragon).post(RESUME).status_code == 403
    resume(sealed)
    assert fires(sealed) and sealed.battle().place == "Dojo"


def test_a_hold_ends_when_people_play_on(sealed):
    sealed.assault("lions", "ash-hold", ["spear-1"])
    assert sealed.campaign.held_waits == [] and not fires(sealed)
    sealed.do("report-result", conceded=["lions"])
    assert fires(sealed)


@pytest.mark.parametrize("way_back", [{"type": "undo"}, {"type": "take-back", "faction": "lions"}])
def test_a_players_own_way_back_fires_nobodys_plan(db, way_back):
    war = border_war(offensives_per_round=2)
    lion = war.member("lion", factions=["lions"])
    war.do("declare-offensive", by=lion, faction="lions", kind="assault", battlefield="ash-hold")
    plan(war, war.member("dragon", factions=["dragons"]), RAID)
    war.do(by=lion, **way_back)
    assert not fires(war)


def test_the_banner_resumes_only_what_it_showed_and_tells_nothing_of_plans(sealed):
    def banner(war, user=None):
        page = BeautifulSoup(war.client(user).get(f"/c/{war.slug}/map/").text, "html.parser")
        return next((each for each in page.select(".notice") if "was undone" in each.text), None)

    assert not banner(sealed, sealed.dragon).form
    form, client = banner(sealed).form, sealed.client()
    assert "More has been undone" in client.post(form["action"], {"held": ""}, follow=True).text
    client.post(form["action"], {"held": form.select_one("[name=held]")["value"]})
    assert banner(sealed) is None and fires(sealed)
    planless = border_war()
    planless.do("pass-offensive", faction="lions")
    planless.do("undo")
    assert banner(planless)


def test_a_plan_whose_declaration_is_rewound_waits_again_and_is_spent_again_by_the_reversal(war, dragon):
    plan(war, dragon, ASSAULT, RAID)
    war.next_round()
    began = war.campaign.revision
    assert fires(war)
    war.do("undo", to=began)
    assert (waiting(war, dragon), tried(war, dragon), fires(war)) == (2, [], False)
    war.do("undo", to=began + 1)
    assert (waiting(war, dragon), tried(war, dragon)) == (0, [("declared", ""), ("unused", "")])
    war.do("undo", to=began - 1)
    war.do("close-development")
    assert fires(war) and war.battle().place == "Lion Keep"


def test_a_refused_plan_is_not_tried_again_because_what_refused_it_is_undone(war, dragon):
    plan(war, dragon, RAID)
    war.next_round()
    war.do("set-away", faction="ninjas")
    assert not fires(war)
    war.do("undo")
    assert (fires(war), waiting(war, dragon)) == (False, 0)


def test_plans_of_an_earlier_turn_come_back_too(war, dragon):
    plan(war, dragon, ASSAULT)
    war.next_round()
    began = war.campaign.revision
    assert fires(war)
    war.do("call-off", faction="dragons")
    plan(war, dragon, QUEST)
    for _ in range(3):
        war.next_round()
    assert fires(war) and len(tried(war, dragon)) == 1
    war.do("undo", to=began)
    resume(war)
    assert fires(war) and (war.battle().place, waiting(war, dragon)) == ("Lion Keep", 1)


def test_a_plan_declared_by_hand_waits_again_too(war, dragon):
    war.next_round()
    plan(war, dragon, ASSAULT)
    [saved] = war.client(dragon).get(address()).json()["waiting"]
    declare_now(war.books_for(dragon), war.faction("dragons"), str(Plan.objects.get().pk))
    assert waiting(war, dragon) == 0
    war.do("undo", by=dragon)
    assert war.client(dragon).get(address()).json()["waiting"][0]["plan"] == saved["plan"]


def test_no_deadline_or_standing_order_acts_until_the_gm_resumes_play(war, timed, dragon):
    give_orders(war.books_for(dragon), war.faction("dragons"), {"garrisons": {"ash-hold": ["axe-1"]}})
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    mustered = war.do("muster", faction="lions", units=["spear-1"]).revision
    war.do("muster", faction="dragons", garrison=["axe-2"])
    war.do("undo", to=mustered)
    assert Notice.objects.filter(user=war.gm, text__contains="is held until a GM resumes").count() == 1
    timed.wait(240)
    assert timed.moves == [] and "Held" in war.client(dragon).get("/c/border-war/timetable/").text
    resume(war)
    assert (
        timed.left == 48 and Notice.objects.filter(user=dragon, text__startswith="Play has resumed").exists()
    )
    timed.wait(48)
    assert "By standing orders" in Entry.objects.get(actor="The deadline").summary


def test_a_phase_that_the_rewinds_own_sums_open_is_held_too(war, timed):
    passed = war.do("pass-offensive", faction="lions").revision
    war.do("close-development")
    war.do("undo", to=passed)
    timed.wait(120)
    assert (war.campaign.phase, timed.moves) == ("development", [])


def test_a_players_slip_holds_no_deadline_that_was_running(war, timed, dragon):
    war.to_development()
    for way_back in ({"type": "undo"}, {"type": "take-back", "faction": "dragons"}):
        war.do("finish-development", by=dragon, faction="dragons")
        war.do(by=dragon, **way_back)
    timed.wait(48)
    assert timed.moves == ["close-development"]


def test_an_extended_deadline_survives_a_rewind_and_its_reversal(war, timed):
    began = war.campaign.revision
    for _ in range(3):
        war.next_round()
    timed.gm(setting.extend, timed.clock.pk, hours=168)
    due, latest = timed.clock.due_at, war.campaign.revision
    war.do("undo", to=began)
    timed.wait(12)
    war.do("undo", to=latest)
    assert timed.clock.due_at == due
    resume(war)
    assert timed.clock.due_at == due


def test_a_round_that_is_played_again_has_its_whole_time(war, timed):
    began = war.campaign.revision
    war.next_round()
    timed.wait(36)
    war.do("undo", to=began)
    war.to_development()
    assert timed.left == 48
    war.do("close-development")
    assert timed.left == 48


def moves(user):
    return [
        each.text for each in Notice.objects.filter(user=user, text__startswith="Your move").order_by("pk")
    ]


def test_rounds_that_are_played_again_say_whose_move_it_is(war, dragon):
    began = war.campaign.revision
    war.next_round()
    first = moves(dragon)
    assert len(first) == 2
    for times in (2, 3):
        war.do("undo", to=began)
        war.next_round()
        assert moves(dragon) == first * times


def test_an_undo_repeats_no_move_that_was_open_all_along(war, dragon):
    war.to_development()
    for _ in range(2):
        war.do("recruit", faction="lions", name="Oops")
        war.do("undo")
    war.do("recruit", faction="lions", name="Cook")
    assert len(moves(dragon)) == 1
    war.do("finish-development", by=dragon, faction="dragons")
    war.do("undo")
    assert len(moves(dragon)) == 2
