"""Deadlines, by a clock that the tests move."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaign.models.notices import Notice
from campaign.timetable import setting
from campaign.timetable.expiry import keep_deadlines, wake
from campaign.timetable.waits import OUTCOMES
from ledger import work
from ledger.archiving import set_archived
from tests.support.racing import at_once
from tests.support.war import border_war

MONDAY = datetime(2027, 3, 22, 12, tzinfo=UTC)


class Timed:
    """A war in which every stage has 48 hours."""

    def __init__(self, war):
        self.war, self.now = war, MONDAY

    def gm(self, change, *arguments, **given):
        return change(self.war.books_for(self.war.gm), *arguments, given)

    def wait(self, hours):
        for _ in range(0, hours, 12):
            self.now += timedelta(hours=12)
            keep_deadlines()
            work.catch_up(self.war.campaign.pk)

    @property
    def clock(self):
        return self.war.campaign.clocks.get(running=True)

    @property
    def left(self):
        return (self.clock.due_at - self.now) / timedelta(hours=1)

    @property
    def moves(self):
        return [each.type for each in self.war.campaign.entries.filter(actor="The deadline").order_by("pk")]


def start(war, monkeypatch):
    timed = Timed(war)
    monkeypatch.setattr(timezone, "now", lambda: timed.now)
    timed.gm(setting.set_deadlines, time_zone="Europe/London", **{each: {"hours": 48} for each in OUTCOMES})
    return timed


@pytest.fixture
def timed(war, monkeypatch):
    return start(war, monkeypatch)


def told(user, beginning):
    return [each.text for each in Notice.objects.filter(user=user, text__startswith=beginning)]


def test_a_reminder_comes_once_and_then_the_faction_passes(war, timed):
    ann, bob = war.member("ann", factions=["lions"]), war.member("bob", factions=["dragons"])
    timed.wait(12)
    assert told(ann, "Reminder") == []
    timed.wait(24)
    [reminder] = told(ann, "Reminder")
    assert "by Wednesday 24 March 2027, 12:00 GMT, or it is passed" in reminder
    assert told(bob, "Reminder") == timed.moves == []
    timed.wait(12)
    assert (timed.moves, war.campaign.phase) == (["pass-offensive"], "development")
    assert len(told(ann, "The deadline to declare")) == 1
    timed.wait(48)
    assert (timed.moves[1:], war.campaign.round, timed.left) == (["close-development"], 2, 48)


def test_deadlines_carry_a_battle_through_but_never_fight_it(war, timed):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=["leona"])
    timed.wait(240)
    assert (timed.moves, war.battle().phase, war.battle().report) == (["close-muster"], "deployment", None)
    war.do("report-result", faction="lions", conceded=["lions"])
    timed.wait(36)
    war.do("report-result", faction="lions", conceded=["dragons"])
    assert timed.left == 48
    timed.wait(96)
    assert timed.moves[1:] == ["confirm-result", "claim-battlefield"]
    assert war.battlefield("ash-hold").owner.key == "lions"
    assert war.campaign.entries.get(type="confirm-result").summary.startswith("The deadline confirmed")


def test_an_offensive_with_no_force_is_called_off_and_one_undo_gives_it_new_time(war, timed):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    before = war.dump()
    timed.wait(48)
    assert (war.battle().phase, war.campaign.phase) == ("called-off", "development")
    war.do("undo")
    timed.wait(12)
    assert (war.dump(), timed.left) == (before, 36)


@pytest.mark.parametrize("back", [{"type": "undo"}, {"type": "call-off", "faction": "lions"}])
def test_taking_an_order_back_buys_no_time(war, timed, back):
    timed.wait(12)
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do(**back)
    assert (timed.clock.stage, timed.left) == ("declare", 36)


def test_a_move_that_the_rules_refuse_is_left_to_the_gm(war, timed):
    war.assault("lions", "ash-hold", ["leona"])
    war.do("report-result", faction="lions", conceded=["lions"], treasure={"lions": 5})
    war.do("ruling", faction="dragons", budget=0, reason="Taxes")
    timed.wait(120)
    assert (timed.moves, timed.clock.wake_at) == ([], None)
    [notice] = told(war.gm, "The deadline to confirm")
    assert timed.clock.obstacle and notice.endswith(timed.clock.obstacle)


def test_no_deadline_acts_unannounced_after_the_site_was_down(war, timed):
    timed.now += timedelta(days=9)
    keep_deadlines()
    keep_deadlines()
    assert (timed.moves, timed.left) == ([], 1)
    assert "31 March 2027, 14:00 BST" in told(war.gm, "Reminder")[0]


def test_pausing_keeps_what_was_left_and_extending_reminds_again(war, timed):
    timed.wait(24)
    timed.gm(setting.pause, paused=True)
    timed.wait(120)
    timed.gm(setting.pause, paused=False)
    assert (timed.moves, timed.left) == ([], 24)
    timed.gm(setting.extend, timed.clock.pk, hours=48)
    timed.wait(60)
    assert (timed.moves, timed.left, len(told(war.gm, "Reminder"))) == ([], 12, 2)


def test_a_wait_that_begins_in_a_pause_gets_all_its_time(war, timed):
    timed.gm(setting.pause, paused=True)
    timed.wait(24)
    war.to_development()
    timed.wait(72)
    timed.gm(setting.pause, paused=False)
    assert (timed.clock.stage, timed.left) == ("develop", 48)


def test_a_weekly_deadline_missed_in_a_pause_waits_for_the_next(timed):
    timed.gm(setting.set_deadlines, declare={"weekday": "friday", "time": "18:00"})
    assert timed.clock.due_at == datetime(2027, 3, 26, 18, tzinfo=UTC)
    timed.gm(setting.pause, paused=True)
    timed.wait(120)
    timed.gm(setting.pause, paused=False)
    assert timed.clock.due_at == datetime(2027, 4, 2, 17, tzinfo=UTC)


def test_changing_one_deadline_leaves_the_others(timed):
    timed.wait(12)
    timed.gm(setting.set_deadlines, develop=None, time_zone="Asia/Tokyo")
    assert timed.left == 36
    timed.gm(setting.set_deadlines, declare=None)
    timed.wait(96)
    assert timed.moves == []


def test_archived_and_ended_campaigns_do_nothing(war, timed, django_assert_num_queries):
    set_archived(war.books_for(war.gm), True)
    timed.wait(96)
    set_archived(war.books_for(war.gm), False)
    timed.wait(12)
    assert war.campaign.paused_at
    timed.gm(setting.pause, paused=False)
    war.do("end-campaign")
    timed.wait(96)
    assert timed.moves == told(war.gm, "Reminder") == []
    with django_assert_num_queries(1):
        keep_deadlines()


@pytest.mark.parametrize("attempt", range(3))
def test_a_last_second_order_races_two_sweepers_and_just_one_wins(transactional_db, monkeypatch, attempt):
    war = border_war()
    timed, ann = start(war, monkeypatch), war.member("ann", factions=["lions"])
    timed.wait(36)
    timed.now += timedelta(hours=12)
    revision = war.campaign.revision

    def order():
        war.give("declare-offensive", ann, faction="lions", kind="assault", battlefield="ash-hold")

    racers = [order, keep_deadlines, keep_deadlines]
    refused, *_ = at_once(3, lambda number: racers[number]())
    made = war.campaign.entries.filter(revision__gt=revision, cause=None).values_list("type", flat=True)
    assert list(made) == ["pass-offensive" if refused else "declare-offensive"]
    assert (timed.clock.stage, timed.left) == ("develop" if refused else "muster", 48)
    assert len(told(ann, "The deadline to")) == bool(refused)


def test_an_order_that_lands_after_the_sweeper_has_looked_still_wins(war, timed):
    timed.wait(36)
    timed.now += timedelta(hours=12)
    seen = timed.clock
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("call-off", faction="lions")
    wake(seen.campaign_id, seen.pk)
    assert timed.moves == []
