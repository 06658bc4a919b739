"""The inbox counts only what is still news, and keeps nothing for ever."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaign.models import Notice
from campaign.notices import pruning
from campaign.notices.posting import tell
from ledger import work

DECLARE = "Your move, Lions: declare an Assault, a raid or a quest."


def unread(user, words=""):
    texts = Notice.objects.filter(user=user, read=False).order_by("pk").values_list("text", flat=True)
    return [text for text in texts if words in text]


def test_a_move_leaves_the_count_whoever_makes_it_and_an_undo_brings_it_back(war):
    ann, bob = war.member("ann", factions=["lions"]), war.member("bob", factions=["dragons"])
    war.do("edit", faction="ninjas", notes="Nothing to do with them")
    assert unread(ann) == [DECLARE]
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    assert unread(ann) == ["Your move, Lions: muster for the Assault on Ash Hold."]
    assert war.client(bob).get("/inbox/unread/").json() == {"unread": 2}
    war.do("undo")
    assert unread(ann, "Your move") == [DECLARE]
    assert unread(bob, "Your move") == unread(bob, "Under attack") == []

    war.assault("lions", "ash-hold", ["leona"])
    war.do("report-result", by=ann, faction="lions", conceded=["dragons"])
    assert (unread(bob, "Your move"), len(unread(bob, "confirm it"))) == ([], 1)
    war.do("confirm-result", by=bob, faction="dragons")
    assert unread(bob, "confirm it") == []
    war.do("undo")
    assert (len(unread(bob, "confirm it")), unread(ann, "Your move")) == (1, [])
    war.do("confirm-result")
    war.do("claim-battlefield", faction="lions", choice="keep")
    war.do("finish-development", by=ann, faction="lions")
    assert (unread(ann, "Your move"), len(unread(bob, "Your move"))) == ([], 1)
    war.do("close-development")
    war.next_round()
    assert unread(bob, "has begun") == ["Round 3 has begun."]
    assert unread(bob, "Your move") == unread(bob, "Under attack") == []
    assert unread(bob, "is over")


def test_founding_leaves_only_the_founders_count(war):
    eve, tom = war.member("eve"), war.member("tom")
    war.campaign.members.filter(user__in=[eve, tom]).update(may_found=True)
    war.to_development()
    war.do("found-faction", by=eve, name="Owls", headquarters="Roost")
    assert [len(unread(each, "found your")) for each in (eve, tom)] == [0, 1]


def test_moves_that_were_told_before_the_upgrade_leave_too(war):
    ann = war.member("ann", factions=["lions"])
    tell([ann], "Your move, Lions: long ago.", key="move:0", campaign=war.campaign)
    Notice.objects.update(until="")
    migration = import_module("campaign.migrations.0015_notices_until")
    migration.tie_moves_to_their_keys(apps, SimpleNamespace(connection=connection))
    war.do("edit", faction="ninjas", notes="Any command")
    assert unread(ann) == [DECLARE]


def test_a_sweep_prunes_old_notices_once_an_hour_but_no_awaited_move(war, monkeypatch):
    ann = war.member("ann", factions=["lions"])

    def left_after_a_sweep(**ages):
        for text, days in ages.items():
            tell([ann], text, key=text)
            Notice.objects.filter(text=text).update(at=timezone.now() - timedelta(days))
        work.sweep()
        return unread(ann)

    monkeypatch.setattr(pruning, "_due", 0)
    Notice.objects.update(at=timezone.now() - timedelta(400))
    assert left_after_a_sweep(old=91, young=89) == [DECLARE, "young"]
    assert left_after_a_sweep(older=92) == [DECLARE, "young", "older"]


def test_only_the_notices_of_open_waits_are_left_for_commands_to_look_at(war):
    ann = war.member("ann", factions=["lions"])
    Notice.objects.filter(user=ann).update(read=True)
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    waiting = Notice.objects.filter(user=ann, until__gt="").values_list("text", flat=True)
    assert list(waiting) == ["Your move, Lions: muster for the Assault on Ash Hold."]
