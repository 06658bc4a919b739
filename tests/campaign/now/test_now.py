"""My campaigns, the agenda, and Now."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.models import Photo
from campaign.core.agenda import agenda
from campaign.core.standings import standings
from campaign.members.guests import seat_guest
from factions.selectors import army, worth
from glorybrick.demo import play_demo
from ledger import work
from ledger.models import Campaign
from tests.support.war import War, border_war

ROOM = "/c/border-war/"
HOSTILE = "<script>x</script>"


def owed(war):
    tasks = agenda(war.books)
    assert list(dict.fromkeys(task.faction.key for task in tasks)) == war.state["waiting_for"]
    return [(task.faction.key, task.kind) for task in tasks if task.ready]


def queries(client, path):
    with CaptureQueriesContext(connection) as seen:
        assert client.get(path).status_code == 200
    return len(seen)


def test_the_agenda_follows_a_round(war):
    gm = war.client()

    def expect(*tasks):
        assert owed(war) == list(tasks)
        room = gm.get(ROOM).text
        assert all(f'href="{task.link}"' in room for task in agenda(war.books) if task.ready)

    expect(("lions", "declare"))
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    expect(("lions", "muster"), ("dragons", "muster"), ("ninjas", "side"))
    war.do("choose-side", faction="ninjas", side="attacker")
    expect(("lions", "ally"), ("lions", "muster"), ("dragons", "muster"))
    war.do("approve-ally", faction="lions", ally="ninjas")
    expect(("lions", "muster"), ("dragons", "muster"))
    war.do("muster", faction="lions", units=["spear-1"])
    expect(("dragons", "muster"), ("ninjas", "muster"))
    war.do("muster", faction="dragons", garrison=["axe-1"])
    war.do("muster", faction="ninjas", units=["shade-1"])
    expect(("lions", "close"))
    war.do("close-muster")
    expect(("lions", "fight"), ("dragons", "fight"), ("ninjas", "fight"))
    war.do("report-result", faction="lions", conceded=["dragons"])
    expect(("dragons", "confirm"))
    war.do("confirm-result", faction="dragons")
    expect(("lions", "fate"))
    war.do("claim-battlefield", faction="lions", choice="keep")
    war.do("finish-development", faction="dragons")
    expect(("lions", "develop"), ("ninjas", "develop"))
    war.do("end-campaign")
    expect()
    assert "The war is over" in gm.get(ROOM).text


def test_only_those_who_may_act_are_offered_the_move(war):
    own, other = war.member("ann", factions=["lions"]), war.member("bob", factions=["dragons"])
    assert "Pick a target" in war.client(own).get(ROOM).text
    assert "Your move" in war.client(own).get("/").text
    for user in (other, war.member("sue", "spectator")):
        client = war.client(user)
        room = client.get(ROOM).text
        assert room.count("Waiting for") == 1
        assert "Pick a target" not in room
        assert "Undo" not in room
        assert "Waiting for Lions." in client.get("/").text
        assert client.post(ROOM, {"command": "pass-offensive", "faction": "lions"}).status_code == 403
    assert "Waiting for Lions." in war.client().get("/").text
    outsider = war.client(User.objects.create(username="eve"))
    assert outsider.get(ROOM).status_code == outsider.get(f"{ROOM}pulse/").status_code == 404
    assert "No war yet" in outsider.get("/").text
    assert war.client(own).post(ROOM, {"command": "pass-offensive", "faction": "lions"}).status_code == 302
    assert f"{ROOM}factions/lions/take-back/" in war.client(own).get(ROOM).text


def test_a_gm_moves_the_round_along(war):
    gm = war.client()
    assert "Your move" in gm.get("/").text
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    assert "Start without them" not in gm.get(ROOM).text
    war.do("muster", faction="lions", units=["spear-1"])
    assert "Start without them" in gm.get(ROOM).text
    gm.post(ROOM, {"command": "close-muster", "battle": "battle-1", "force": "true"})
    work.catch_up(war.campaign.pk)
    war.do("report-result", conceded=["lions"])
    gm.post(ROOM, {"command": "finish-development", "faction": "lions"})
    assert war.faction("lions").finished
    assert [each.key for each in gm.get(ROOM).context["next_up"]] == ["dragons"]
    gm.post(ROOM, {"command": "close-development"})
    assert war.state["offensives"] == ["dragons"]
    assert f"{ROOM}history/undo/" in gm.get(ROOM).text


def test_the_news_the_map_and_the_ladder_follow_the_war(war):
    ann, sue = (
        war.client(user) for user in (war.member("ann", factions=["dragons"]), war.member("sue", "spectator"))
    )

    def shown(client, selector):
        page = BeautifulSoup(client.get(ROOM).text, "html.parser")
        return [each.get("alt") or " ".join(each.get_text(" ").split()) for each in page.select(selector)]

    def photograph(key, caption):
        pixels = {"width": 1, "height": 1, "image": b"x", "thumbnail": b"x"}
        Photo.objects.create(campaign=war.campaign, battle=war.battle(key), caption=caption, **pixels)

    took = "The Lions took Ash Hold"
    news, fighting = ".latest :is(h2, img)", '.glance use[href="#glance-battle"]'
    first = war.assault("lions", "ash-hold", ["leona"])
    assert (shown(ann, news), len(shown(ann, fighting))) == ([], 1)
    war.do("report-result", conceded=["dragons"])
    war.do("claim-battlefield", faction="lions", choice="keep")
    assert (shown(ann, news), shown(ann, fighting)) == ([took], [])
    assert shown(ann, ".ladder h2") == ["By Battlefields"]
    assert shown(ann, ".ladder li") == ["1 Lions 2", "2 Ninjas 1", "3 Dragons You 0"]
    assert len(shown(ann, '.glance use[href="#glance-0"]')) == 2
    photograph(first, "The gate")
    assert shown(ann, news) == ["The gate", took]
    assert shown(sue, news) == [took]  # no GM has approved it
    war.do("close-development")
    photograph(war.assault("dragons", "dojo", ["cinder"]), "The wall")
    assert shown(ann, news) == ["The wall", "Assault on Dojo"]


def test_the_dearest_moment_takes_twelve_queries(war):
    """A guest, while a battle is open and the news is of a rescue."""
    war.do("ruling", unit="leona", held_at="ash-hold", reason="Caught")
    war.do("declare-offensive", faction="lions", kind="quest", place="Pit", prisoner="leona", level=1)
    war.do("introduce-hero", faction="lions", name="Rex")
    war.do("muster", faction="lions", units=["rex"])
    war.do("close-muster", force=True)
    war.do("report-result", prisoners={"leona": "lions"})
    war.do("close-development")
    war.assault("dragons", "dojo", ["cinder"])
    guest = Client()
    guest.post("/code/", {"code": seat_guest(war.campaign, "Tom", ["ninjas"])[1]})
    assert "rescued Leona" in guest.get(ROOM).text
    assert max(queries(guest, ROOM), queries(war.client(), ROOM)) <= 12


def test_a_gm_is_asked_to_move_on_when_nobody_else_can(war):
    ann = war.client(war.member("ann", factions=["lions"]))
    war.to_development()
    war.do("set-attendance", absent=["lions", "dragons", "ninjas"])
    assert (war.campaign.phase, agenda(war.books)) == ("development", [])
    assert "Begin round 2" in war.client().get(ROOM).text
    assert "to begin the next round" in ann.get(ROOM).text


def test_the_demo_fits_two_phone_screens_with_the_move_on_the_first(open_page):
    demo = play_demo()
    movers = 0
    for account in demo["accounts"]:
        page = open_page(User.objects.get(username=account["name"]))
        page.set_viewport_size({"width": 375, "height": 740})
        page.goto(f"/c/{demo['slug']}/")
        page.locator(".also time").first.wait_for()
        assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 740, account["name"]
        for button in page.locator(".move .button-primary").all():
            box, movers = button.bounding_box(), movers + 1
            assert box["y"] + box["height"] <= page.locator(".bar").bounding_box()["y"]
        page.close()
    assert movers > 1


def test_army_values_count_damage_and_not_the_dead(war):
    war.do("ruling", reason="A cart", unit="spear-1", size=3, value=4.5, damage=2)
    war.do("ruling", reason="Fell", unit="spear-2", destroyed=True)
    lions = standings(war.books)[0]
    assert (lions.units, lions.heroes, lions.battlefields) == (6, 1, 1)
    assert lions.army_value == worth(army(war.books, lions.faction)) == 8.5


def test_a_waiting_page_redraws_itself(open_page):
    war = border_war()
    Campaign.objects.update(pending_since=timezone.now())
    page = open_page(war.gm, ROOM)
    assert page.get_by_text("The sums are being worked out").is_visible()
    war.do("pass-offensive", faction="lions")
    page.get_by_role("button", name="Close development").wait_for()
    assert page.get_by_text("The sums are being worked out").count() == 0


def test_queries_stay_few(war):
    ann = war.client(war.member("ann", factions=["lions"]))
    before = queries(ann, "/")
    war.assault("lions", "ash-hold", ["spear-1"])
    for name in ("Second", "Third"):
        other = border_war(name=name)
        other.member("ann", factions=["lions"])
        other.assault("lions", "dojo", ["spear-1"])
    assert queries(ann, "/") == before
    assert max(queries(ann, ROOM), queries(war.client(), ROOM)) <= 12
    assert "fight the Assault on Dojo" in ann.get("/").text


def test_my_campaigns_are_paged(new_war):
    for number in range(12):
        War(f"War {number}")
    gm = new_war.client()
    assert "Border War" not in gm.get("/").text
    assert "Border War" in gm.get("/?page=2").text
    assert gm.get("/?page=x").status_code == 200


def test_a_new_campaign_leads_to_its_set_up(new_war):
    gm = new_war.client()
    refused = gm.post("/new/", {"name": "x" * 81})
    assert refused.status_code == 400
    assert "x" * 81 in refused.text
    assert gm.post("/new/", {"name": "Toy Chest"}).url == "/c/toy-chest/setup/"
    assert Campaign.objects.get(slug="toy-chest").members.get().role == "gm"


@pytest.mark.parametrize("started", [False, True])
def test_names_stay_text(db, started):
    war = War(HOSTILE)
    key = war.found(HOSTILE, HOSTILE, HOSTILE)
    war.found(f"{HOSTILE} too", HOSTILE)
    gm, room = war.client(war.member("gm", "gm", [key])), f"/c/{war.slug}/"
    steps = [f"{room}setup/?step={step}" for step in ("factions", "armies", "players", "ground", "start")]
    if started:
        war.do("start-campaign")
    for path in ["/", room, f"{room}members/", f"{room}offensive/{key}/", *steps]:
        text = gm.get(path, follow=True).text
        assert "&lt;script&gt;x" in text
        assert HOSTILE not in text
