"""B1 to B5, through the four routes."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from battles.models import Photo, Story
from campaign.models import Chat, Clock, Delivery
from campaign.timetable import setting
from campaign.timetable.expiry import keep_deadlines
from factions.seating import unseat
from ledger.archiving import set_archived
from tests.support.forum import API, code, picture

EVERYONE = {"gm", "ann", "bob", "cat", "hal", "fan"}


def test_b1_a_gm_names_any_member_who_then_acts_for_every_faction_in_that_battle(forum):
    war, users = forum.muster(ninjas=True).war, forum.users
    assert forum.turns() == []
    assert [forum.order("lions", 1), forum.publish(1)] == ["wrong-phase", "forbidden"]
    assert [forum.host(by="ann"), forum.host("nobody"), forum.host("ann")] == [
        "forbidden",
        "invalid",
        "invalid",
    ]
    assert forum.host("FAN") == 200 and war.books_for(users["fan"]).caller.role == "player"
    assert "You are the host" in forum.told("fan") and "fan is hosting" in forum.told("ann")
    host = users["fan"]
    for type, fields in [
        ("choose-side", {"faction": "ninjas", "side": "out"}),
        ("muster", {"faction": "lions", "units": ["spear-1"]}),
        ("close-muster", {}),
        ("edit", {"faction": "lions", "name": "Kittens"}),
    ]:
        assert war.refused(type, host, **fields).code == "forbidden", type
    war.do("close-muster", force=True)
    assert forum.turns() == [] and forum.order("lions", 1) == "wrong-phase"
    war.do("begin-combat", host)
    assert forum.owners() == ["lions"]
    war.do("spend-bennies", host, faction="lions")
    war.do("choose-side", host, faction="ninjas", side="attacker")
    war.do("batch", host, commands=[{"type": "approve-ally", "faction": "lions", "ally": "ninjas"}])
    war.do("betray", host, faction="ninjas")
    war.do("record-casualties", host, casualties=[{"unit": "axe-1", "fate": "destroyed"}])
    war.do("concede", host, faction="dragons")
    assert war.refused("pass-turn", host).code == "wrong-phase"
    assert war.refused("reopen-muster", host).code == "forbidden"
    assert war.refused("report-result", host, faction="lions").code == "forbidden"

    assert forum.host("ann", sealed=False) == 200
    assert war.refused("concede", host, faction="ninjas").code == "forbidden"
    war.do("concede", users["ann"], faction="ninjas")
    for named in ({}, {"faction": "dragons"}):
        assert war.refused("report-result", users["ann"], **named).code == "forbidden"

    assert forum.host("hal") == 200
    entry = war.do("report-result", users["hal"], bricks={"lions": {"glory": 9, "sacrifice": 0}})
    assert entry.summary.startswith("The host reported") and war.battle().settled
    assert forum.host("fan") == "wrong-phase"


def test_b1_a_host_has_no_say_in_another_battle(forum):
    war = forum.begin().war
    war.do("move-offensive", to="ninjas")
    war.do("declare-offensive", faction="ninjas", kind="quest", place="Cave", level=1, prize="Gem")
    war.do("muster", battle="battle-2", faction="ninjas", units=["kai"])
    war.do("close-muster", battle="battle-2", force=True)
    assert war.refused("begin-combat", forum.users["hal"], battle="battle-2").code == "forbidden"
    assert war.refused("concede", forum.users["hal"], faction="lions").field == "battle"


def test_b2_the_rush_then_round_and_round_passing_over_the_fallen(forum):
    forum.war.do("ruling", faction="ninjas", alert=3, reason="Keen")
    forum.begin(ninjas=True)
    assert [forum.publish(1), forum.publish(2)] == [200, 200]
    forum.war.do("concede", faction="dragons")  # its survivors fight on
    assert [forum.publish(3, "shade-1"), forum.publish(4)] == [200, 200]
    assert forum.owners() == ["ninjas", "lions", "dragons", "lions", "dragons"]
    assert forum.order("ninjas", 6) == "not-your-turn"

    assert forum.host(together=True) == 200 and forum.owners()[-1] == "lions+dragons"
    assert [forum.order("lions", 5), forum.order("lions", 6), forum.order("lions", 7)] == [
        200,
        200,
        "not-your-turn",
    ]
    assert "All orders are in" not in forum.told("hal")
    assert forum.order("dragons", 5) == 200 and "All orders are in for turn 5" in forum.told("hal")
    assert forum.publish(5, "spear-1", "spear-2", "axe-1", "axe-2", "axe-3") == 200
    assert forum.owners()[-1] == "" and forum.publish(6) == 200  # an epilogue


def test_b2_the_locals_turn_awaits_nobody(forum):
    war, hal = forum.war, forum.users["hal"]
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    war.do("set-locals", value=2)
    war.do("muster", faction="lions", units=["leona", "spear-1"])
    war.do("close-muster", force=True)
    war.do("begin-combat")
    assert forum.host(hours=24) == 200
    assert [(turn["factions"], turn["deadline"]) for turn in forum.turns()] == [([], None)]
    assert "awaits no orders" in forum.told("hal") and not Clock.objects.exists()
    war.do("spend-bennies", hal, faction="locals")
    assert [forum.order("lions", 1), forum.order("lions", 2)] == ["not-your-turn", 200]
    assert [forum.publish(1, locals_lost=2), forum.publish(2)] == [200, 200]
    assert forum.owners() == ["", "lions", "lions"]


def test_b2_an_open_turn_follows_the_table_until_it_is_begun(forum):
    war = forum.begin(ninjas=True).war
    axes = [{"unit": f"axe-{number}", "fate": "destroyed"} for number in (1, 2, 3)]
    forum.publish(1)
    war.do("record-casualties", casualties=axes)
    assert forum.owners() == ["lions", "ninjas"] and forum.order("ninjas", 2, "Creep.") == 200
    war.do("undo")
    assert forum.owners() == ["lions", "dragons"] and forum.order("dragons", 2, "Last stand.") == 200
    war.do("record-casualties", casualties=axes)
    assert forum.owners() == ["lions", "dragons"] and forum.publish(2) == 200
    assert [forum.texts("hal", 2), forum.texts("hal", 3)] == [
        {"dragons": "Last stand."},
        {"ninjas": "Creep."},
    ]


def test_b3_orders_are_sealed_follow_their_faction_and_open_when_the_battle_is_done(forum):
    war = forum.begin(ninjas=True).war
    assert {forum.order("lions", 1, by=name) for name in ("gm", "bob", "hal", "fan")} == {"forbidden"}
    assert [forum.order("lions", number) for number in (0, 2, 3, 5, 7)] == ["not-your-turn"] * 5
    assert [forum.order("lions", 1, " "), forum.order("lions", 1, photo=99)] == ["invalid"] * 2
    assert [forum.order("lions", 1, "Wait."), forum.order("lions", 1, "Go!")] == [200, 200]
    assert "Lions changed the orders" in forum.told("hal")
    assert [forum.order("lions", 4, "Again!"), forum.order("ninjas", 3, "Sneak.")] == [200, 200]
    assert forum.turns("bob") == [
        {
            "number": 1,
            "factions": ["lions"],
            "deadline": None,
            "published": False,
            "orders": [{"faction": "lions", "text": None}],
            "panels": [],
        }
    ]
    assert forum.readers(1, "lions") == {"ann", "hal"} and forum.texts("hal", 1) == {"lions": "Go!"}
    assert forum.get("fan", "hosting/").json()["next_turns"] == {"lions": 4, "dragons": 2, "ninjas": 3}

    assert forum.publish(1, "axe-1", "axe-2", "axe-3") == 200
    assert forum.texts("hal", 2) == {"ninjas": "Sneak."} and "All orders are in for turn 2" in forum.told(
        "hal"
    )
    assert forum.order("lions", 1) == "already-done"
    listed = forum.get("ann", "orders/").json()["results"]
    assert [(each["turn"], each["text"]) for each in listed] == [(2, None), (3, "Again!"), (1, "Go!")]

    war.do("report-result", conceded=["ninjas"])
    assert war.battle().phase == "spoils" and forum.readers(1, "lions") == {"ann", "hal"}
    assert [forum.order("ninjas", 2), forum.publish(2), forum.publish(1)] == ["wrong-phase"] * 2 + [
        "already-done"
    ]
    war.do("claim-battlefield", faction="lions", choice="keep")
    assert forum.readers(1, "lions") == EVERYONE and forum.readers(2, "ninjas") == {"cat", "hal"}
    war.do("undo")
    assert forum.readers(1, "lions") == {"ann", "hal"}


@pytest.mark.slow
def test_b3_a_change_of_host_of_seats_or_of_sealing_opens_nothing(forum):
    war = forum.begin().war
    forum.order("lions", 1)
    forum.told("ann")
    assert forum.host(hours=5) == 200 and forum.readers(1, "lions") == {"ann", "hal"}
    assert forum.host("cat") == 200 and forum.readers(1, "lions") == {"ann"}
    assert "send your orders for turn 1" in forum.told("ann")
    assert forum.get("fan", "hosting/").json()["awaited"] == ["lions"]
    assert forum.host("hal") == 200 and forum.readers(1, "lions") == {"ann"}
    assert forum.order("lions", 1) == 200 and forum.readers(1, "lions") == {"ann", "hal"}

    war.member("hal", factions=["dragons"])
    assert forum.readers(1, "lions") == {"ann"} and forum.order("lions", 1) == "invalid"
    assert "hal now has a Faction" in forum.told("gm")
    assert forum.host(sealed=False) == 200 and forum.readers(1, "lions") == {"ann"}
    assert forum.order("lions", 1) == 200 and forum.readers(1, "lions") == EVERYONE

    war.member("hal")
    assert forum.host() == 200 and forum.order("lions", 1) == 200
    war.member("ann")
    war.member("cat", factions=["lions"])
    assert forum.readers(1, "lions") == {"cat", "hal"}
    war.member("cat")  # with no player, the Faction is the GM's, who still may not read what a player wrote
    assert forum.readers(1, "lions") == {"hal"} and forum.order("lions", 1, by="gm") == 200
    assert forum.readers(1, "lions") == {"gm", "hal"}

    unseat(war.campaign, forum.users["hal"])
    assert (
        forum.get("fan", "hosting/").json()["host"] is None
        and forum.order("lions", 1, by="gm") == "wrong-phase"
    )
    war.member("hal")
    assert forum.publish(1) == "forbidden" and forum.readers(1, "lions") == {"gm"}


def test_b3_a_picture_is_as_sealed_as_its_orders(forum):
    war = forum.begin().war
    table, sketch = forum.upload("hal"), forum.upload("ann", "blue")
    marks = [{"kind": "arrow", "points": [1, 2, 300, 400]}]
    assert forum.order("lions", 1, marks=marks) == "invalid"
    assert [forum.order("lions", 1, photo=sketch), forum.order("lions", 3, "", photo=table, marks=marks)] == [
        200
    ] * 2

    def seen_by(photo):
        address = f"/api/v1/campaigns/border-war/photos/{photo}/image/"
        return {name for name in forum.users if forum.client(name).get(address).status_code == 200}

    def pictures(name):
        return [(each["photo"], each["marks"]) for each in forum.get(name, "orders/").json()["results"]]

    assert seen_by(sketch) == {"ann", "hal"} and seen_by(table) == EVERYONE - {"fan"}
    assert pictures("hal") == [(table, marks), (sketch, [])] and pictures("gm") == [(None, [])] * 2
    assert forum.order("dragons", 2, photo=sketch) == "invalid"
    forum.publish(1)
    war.do("report-result", conceded=["lions"])
    assert seen_by(sketch) == EVERYONE - {"fan"}


@pytest.fixture
def later(monkeypatch):
    def wait(**length):
        then = timezone.now() + timedelta(**length)
        monkeypatch.setattr(timezone, "now", lambda: then)
        keep_deadlines()

    return wait


def test_b4_a_deadline_reminds_then_tells_the_host_and_invents_nothing(forum, later):
    war = forum.begin(hours=48).war
    gm, revision = war.books_for(war.gm), war.campaign.revision

    def hours_left():
        return round(
            (datetime.fromisoformat(forum.turns()[-1]["deadline"]) - timezone.now()) / timedelta(hours=1)
        )

    assert hours_left() == 48 and "give orders for turn 1 of the Assault on Ash Hold, by " in forum.told(
        "ann"
    )
    setting.extend(gm, Clock.objects.get().pk, {"hours": 2})
    setting.pause(gm, {"paused": True})
    later(hours=100)
    setting.pause(gm, {"paused": False})
    assert hours_left() == 50
    forum.told("hal")
    later(hours=27)
    assert "Reminder: Lions must give orders for turn 1" in forum.told("ann") and not forum.told("hal")
    later(hours=24)
    assert "passed, with none from Lions" in forum.told("hal") and "passed" in forum.told("ann")
    later(hours=24)
    assert not forum.told("hal") and forum.turns()[0]["orders"] == [] and war.campaign.revision == revision

    assert forum.publish(1) == 200 and hours_left() == 48 and forum.turns()[0]["deadline"]
    assert forum.host(hours=6) == 200 and hours_left() == 6
    later(hours=7)  # as after the site was down
    assert "none from Dragons" in forum.told("hal")
    assert forum.order("dragons", 2) == 200 and "All orders are in" in forum.told("hal")
    assert forum.publish(2) == 200 and forum.host() == 200
    assert forum.turns()[-1]["deadline"] is None and not Clock.objects.filter(running=True).exists()


def test_b5_a_turn_is_published_whole_or_not_at_all_and_everyone_hears(forum):
    war = forum.begin().war
    Chat.objects.create(campaign=war.campaign, service="Discord", address="unused")
    draft = forum.put("hal", "turns/draft/", casualties=[{"unit": "axe-1", "fate": "destroyed"}]).json()
    address = f"/api/v1/campaigns/border-war/stories/{draft['story']['id']}/photos/"
    photo = forum.client("hal").post(address, {"photos": picture()}).json()["panels"][0]["photo"]
    panels, before = [{"text": "Boom.", "photo": photo}, {"text": "Silence.", "photo": None}], war.dump()
    assert {forum.publish(1, by=name) for name in ("gm", "ann", "fan")} == {"forbidden"}
    assert code(forum.get("gm", "turns/draft/")) == "forbidden"
    assert [forum.publish(2), forum.publish(1, panels=[])] == ["not-your-turn", "invalid"]
    assert forum.publish(1, panels=[{"text": "Boom.", "photo": 999}]) == "invalid"
    assert forum.publish(1, "axe-1", "kai", panels=panels) == "not-in-battle"
    assert war.dump() == before and not (Story.objects.exists() or Photo.objects.exists())
    assert [turn["published"] for turn in forum.turns()] == [False] and not Delivery.objects.exists()

    assert [forum.publish(1, "axe-1", panels=panels), forum.publish(1)] == [200, "already-done"]
    assert forum.fates() == {"axe-1": "destroyed"} and forum.turns("cat")[0]["panels"] == panels
    assert forum.turns("fan")[0]["panels"] == panels[1:]  # a spectator waits for the photo's approval
    assert all("Turn 1 " in forum.told(name) for name in EVERYONE - {"hal"})
    assert [each.text for each in Delivery.objects.filter(user=None)] == [
        "Turn 1 of the Assault on Ash Hold was published. Next to give orders: Dragons."
    ]
    assert forum.get("hal", "turns/draft/").json()["casualties"] == []

    assert forum.host("cat") == 200  # the turns are now hers to correct
    address = f"/api/v1/campaigns/border-war/stories/{Story.objects.get().pk}/panels/"
    mended = {"panels": panels[::-1], "version": forum.client("cat").get(address).json()["version"]}
    answers = [
        forum.client(name).put(address, mended, content_type="application/json") for name in ("hal", "cat")
    ]
    assert list(map(code, answers)) == ["forbidden", 200] and forum.turns("cat")[0]["panels"] == panels[::-1]


def test_b5_orders_and_panels_outlast_undo_and_casualties_do_not(forum):
    war = forum.begin().war
    forum.order("lions", 1)
    forum.publish(1, "axe-1")
    forum.order("dragons", 2)
    played, latest = forum.turns("hal"), war.campaign.revision
    war.do("undo", forum.users["hal"])
    assert forum.fates() == {} and forum.turns("hal") == played
    war.do("undo")  # the beginning of combat
    assert (
        forum.turns("hal") == played and [forum.order("dragons", 2), forum.publish(2)] == ["wrong-phase"] * 2
    )
    war.do("undo", to=latest - 8)
    assert code(forum.get("hal", "turns/")) == "not-found"
    war.do("undo", to=latest)
    assert forum.turns("hal") == played and forum.fates() == {"axe-1": "destroyed"}
    assert forum.publish(2) == 200

    set_archived(war.books_for(war.gm), True)
    assert {forum.order("lions", 3), forum.publish(3), forum.host("cat")} == {"wrong-phase"}
    assert forum.readers(1, "lions") == {"ann", "hal"}


def test_b5_reopening_the_muster_sets_the_turns_aside_for_the_host(forum):
    war = forum.begin(hours=24).war
    forum.order("lions", 1)
    forum.publish(1, panels=[{"text": "Boom.", "photo": forum.upload("hal")}, {"text": "Silence."}])
    forum.order("dragons", 2)
    played = forum.turns("hal")
    war.do("reopen-muster")
    assert forum.turns("hal") == [] and not Clock.objects.filter(running=True).exists()
    assert not (Story.objects.exists() or Photo.objects.exists())
    war.do("undo")
    assert forum.turns("hal") == played and Story.objects.count() == Photo.objects.count() == 1

    for type in ("reopen-muster", "close-muster", "begin-combat"):
        war.do(type)
    assert [(turn["number"], turn["orders"]) for turn in forum.turns("hal")] == [(1, [])]
    assert code(forum.get("gm", "turns/set-aside/")) == "forbidden"
    [old] = forum.get("hal", "turns/set-aside/").json()["results"]
    assert (old["orders"], old["panels"]) == (played[0]["orders"], played[0]["panels"])
    assert forum.get("hal", "turns/draft/").json()["story"] is None
    for _ in range(2):
        copied = forum.post("hal", f"turns/set-aside/{old['id']}/reuse/").json()["story"]["panels"]
    assert [each["text"] for each in copied] == ["Boom.", "Silence."]
    assert copied[0]["photo"] != old["panels"][0]["photo"]
    assert forum.publish(1, panels=copied) == 200
    assert forum.get("hal", "turns/set-aside/").json()["results"] == [old]
    assert forum.get("hal", "turns/draft/").json()["story"]["panels"] == []
    assert forum.client("cat").get(f"{API}panels/").json()["results"][0]["title"] == "Turn 1: Lions"


def test_r2_a_command_is_not_taken_back_once_a_later_turn_is_published(forum):
    war, ann = forum.begin().war, forum.users["ann"]
    war.do("concede", ann, faction="lions")
    war.do("take-back", ann, faction="lions")
    war.do("spend-bennies", ann, faction="lions")
    forum.publish(1)
    refusal = war.refused("take-back", ann, faction="lions")
    assert refusal.code == "too-late" and "turn 1 of the Assault" in refusal.message
    war.do("concede", ann, faction="lions")
    war.do("take-back", ann, faction="lions")


def test_r2_nor_does_a_player_undo_it_then(forum):
    war, ann = forum.begin().war, forum.users["ann"]
    war.do("spend-bennies", ann, faction="lions")
    war.do("edit", ann, faction="lions", name="Kittens")
    forum.publish(1)
    war.do("undo", ann)  # the new name is nothing to the battle
    war.do("concede", ann, faction="lions")
    war.do("undo", ann)
    refusal = war.refused("undo", ann)
    assert refusal.code == "too-late" and "turn 1 of the Assault" in refusal.message
    assert "It is too late" in forum.client("ann").get("/c/border-war/history/undo/").text
    war.do("undo")
    assert war.battle().bennies == {"lions": 1}


def test_b1_a_host_whose_faction_is_elsewhere_is_as_neutral_as_one_with_none(forum):
    war, cat = forum.war, forum.users["cat"]
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    assert [forum.host("ann"), forum.host("bob"), forum.host("cat")] == ["invalid", "invalid", 200]
    assert {forum.host("cat", hours=each) for each in (0, -1, True, "soon")} == {"invalid"}
    war.do("muster", faction="lions", units=["spear-1", "spear-2"])
    war.do("muster", faction="dragons", garrison=["axe-1", "axe-2", "axe-3"])
    war.do("close-muster", force=True)
    war.do("begin-combat", cat)
    assert forum.order("lions", 1) == 200 and forum.readers(1, "lions") == {"ann", "cat"}
    assert forum.order("ninjas", 1) == "not-your-turn"
    assert forum.publish(1, "axe-1", by="cat") == 200
    war.do("report-result", cat)
    assert war.battle().settled


def test_b5_turns_outlast_a_rewind_to_the_muster_and_play_goes_on_from_them(forum):
    war = forum.muster().war
    mustered = war.campaign.revision
    war.do("close-muster", force=True)
    forum.host()
    war.do("begin-combat")
    forum.order("lions", 1)
    forum.publish(1, "axe-1", "axe-2", "axe-3")
    forum.order("lions", 2, "Loot.")
    played = forum.turns("hal")[0]
    war.do("undo", to=mustered)
    assert forum.turns("hal")[0] == played and forum.readers(1, "lions") == {"ann", "hal"}
    assert [forum.publish(1), forum.publish(2)] == ["already-done", "wrong-phase"]
    war.do("close-muster", force=True)
    war.do("begin-combat")
    assert forum.owners() == ["lions", "dragons"] and forum.publish(2) == 200
    assert forum.texts("hal", 3) == {"lions": "Loot."}
