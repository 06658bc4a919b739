"""Host a battle: from pasted armies to turn 1, by way of guests' links, and on to a second battle or a campaign."""

import re

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.test import Client

from campaign.models import Hosting, Notice
from ledger.models import Campaign
from tests.support.chromium import submit
from tests.support.walking import JSON, as_sent
from tests.support.war import War

NEW, API = "/host-a-battle/", "/api/v1/campaigns/lions-v-pirates/"
HOME, BATTLE = "/c/lions-v-pirates/", "/c/lions-v-pirates/battles/battle-1/"
LIONS = "Leona, Hero\n3x Knight\n1x Catapult, Size 4, 6Ü"
PIRATES = "40x Swabbie\n1x Galleon, Size 12, 30Ü, Armor 3d10"
SIDES = [{"name": "Lions", "army": LIONS}, {"name": "Pirates", "army": PIRATES}]
BOOKKEEPING = r"Round \d|Budget|Glory\b|Sacrifice|Offensive|Alert|[Dd]evelop|build up"


@pytest.fixture
def host(db):
    client = Client()
    client.force_login(User.objects.create(username="gm"), "django.contrib.auth.backends.ModelBackend")
    return client


def start(host, sides=SIDES, **more):
    return host.post("/api/v1/one-battle/", {"place": "Old Bridge", "sides": sides, **more}, JSON)


def join(link, name):
    guest = Client()
    return guest, guest.post(link, {"name": name}, follow=True)


def soup(answer):
    return BeautifulSoup(answer.content, "html.parser")


def press(client, answer, label, **typed):
    button = next(each for each in soup(answer).select("main button")[::-1] if label in each.text)
    form, named = (
        button.find_parent("form"),
        {button["name"]: button.get("value", "")} if button.get("name") else {},
    )
    return client.post(form.get("action", answer.request["PATH_INFO"]), as_sent(form) | named | typed)


def forces(war, key="battle-1"):
    battle = war.battle(key)
    return {
        each["side"]: len(each["units"]) for each in war.dump()["party"] if each["battle_id"] == battle.pk
    }


def test_the_form_previews_keeps_what_was_typed_and_starts_once(host):
    assert NEW in host.get("/").text and NEW in host.get("/games/").text
    typed = {
        "place": "Old Bridge",
        "side": ["Lions", "Pirates"],
        "army": [LIONS, "2x Cook, Size 999"],
        "hours": "48",
    }
    refused = press(host, host.get(NEW), "Check the armies", **typed)
    assert refused.status_code == 400 and "The army of Pirates: Line 1" in refused.text
    assert "5 units, worth 11Ü" in refused.text
    wider = press(host, refused, "Add a side")
    sent = as_sent(soup(wider).select_one("main form"))
    assert (sent["side"], sent["army"], sent["hours"]) == ([*typed["side"], ""], [*typed["army"], ""], ["48"])

    shown = press(host, wider, "Check the armies", army=[LIONS, "2x Cook", ""])
    changed = press(host, shown, "Start the battle", army=[LIONS, PIRATES])
    assert "An army has changed" in changed.text and "1 × Galleon" in changed.text
    assert not Campaign.objects.exists()
    assert [press(host, changed, "Start the battle").url for _ in range(2)] == [f"{HOME}sides/"] * 2

    war = War.latest()
    assert [each.type for each in war.campaign.entries.all()] == ["batch"] and Campaign.objects.count() == 1
    assert forces(war) == {"attacker": 5, "defender": 41}
    hosting = host.get(f"{API}battles/battle-1/hosting/").json()
    assert (hosting["host"], hosting["sealed"], hosting["hours"], hosting["turn"]) == ("gm", True, 48, 1)
    assert not any(each["rushes"] for each in war.dump()["party"])
    assert [war.faction(key).budget for key in ("lions", "pirates")] == [0, 0]
    assert war.refused("undo").code in ("too-far-back", "nothing-to-do")
    war.do("batch", commands=[{"type": "reopen-muster"}, {"type": "call-off", "faction": "lions"}])
    assert "Pick a target" in host.get(BATTLE, follow=True).text
    assert "The link for Lions" in host.get(f"{HOME}sides/").text
    assert press(host, host.get(f"{HOME}go-on/"), "Yes, make it a campaign").url == HOME


def test_bad_input_names_its_cause_and_makes_nothing(host):
    for sides, field, cause in [
        (SIDES[:1], "sides", "2"),
        ([{"name": f"S{n}", "army": "1x A"} for n in range(9)], "sides", "the most is 8"),
        ([SIDES[0], {"name": "LIONS", "army": PIRATES}], "sides.1.name", "Two sides are called"),
        ([SIDES[0], {"name": "Ghosts", "army": " "}], "sides.1.army", "The army of Ghosts: Paste it"),
        ([SIDES[0], {"name": "Ants", "army": "500x Ant\n" * 5}], "sides.1.army", "room for 2,000 units"),
    ]:
        refusal = start(host, sides).json()
        assert refusal["field"] == field and cause in refusal["message"]
    preview = host.post("/api/v1/one-battle/preview/", {"place": "Pier", "sides": SIDES}, JSON).json()
    assert [unit["count"] for unit in preview["armies"][1]["units"]] == [40, 1]
    assert not Campaign.objects.exists()


def test_any_number_of_sides_muster_whatever_their_size_or_name(host):
    names = ["Locals", "龍", "<img src=x>", "x" * 80]
    armies = ["1x Scout", "2x Guard", PIRATES, "3x Imp"]
    made = start(
        host, [{"name": name, "army": army} for name, army in zip(names, armies, strict=True)], together=True
    )
    war = War.latest()
    assert [(each["side"], len(each["units"])) for each in war.dump()["party"]] == [
        *[("attacker", 1), ("defender", 2), ("meddler", 41), ("meddler", 3)]
    ]
    turn = host.get(f"/api/v1/campaigns/{war.slug}/battles/battle-1/turns/").json()["results"][0]
    assert sorted(turn["factions"]) == sorted(each["faction"] for each in made.json()["sides"])
    for answer in (host.get(f"/c/{war.slug}/sides/"), Client().get(made.json()["sides"][2]["url"])):
        assert "<img src=x>" in soup(answer).text and "<img src=x>" not in answer.text


def test_a_link_admits_a_guest_to_its_own_side_and_nothing_else(host):
    lions, pirates = (each["url"] for each in start(host).json()["sides"])
    assert host.get(lions).url == HOME  # a host who tries the link takes no seat
    tom, welcome = join(lions, "Tom")
    code = soup(welcome).select_one(".pass-code").text
    assert tom.get(f"{HOME}welcome/").url == HOME and tom.get(HOME).url == BATTLE
    assert Client().post("/code/", {"code": code}).url == HOME
    _, twin = join(pirates, "tom")
    assert (
        twin.status_code == 400 and "already a guest called tom" in twin.text and 'value="tom"' in twin.text
    )
    assert [tom.post(each).url for each in (lions, pirates)] == [HOME, HOME]
    joined = Client().post("/api/v1/join/guest/", {"token": pirates.split("/")[-2], "name": "Sue"}, JSON)
    assert (joined.status_code, joined.json()["factions"]) == (201, ["pirates"])
    assert [each["players"] for each in host.get(f"{API}sides/").json()["sides"]] == [
        ["Tom (guest)"],
        ["Sue (guest)"],
    ]

    other = host.post(f"{API}invites/", {"role": "player"}, JSON).json()
    assert (
        Client().post("/api/v1/join/guest/", {"token": other["token"], "name": "Eve"}, JSON).status_code
        == 403
    )
    for address in (other["url"], NEW, f"{HOME}sides/", f"{HOME}go-on/", f"{API}sides/"):
        assert tom.get(address).status_code == 403, address
    for route in ("sides/lions/link/", "next-battle/", "whole-campaign/"):
        assert tom.post(API + route, {}, JSON).status_code == 403
    renewed = host.post(f"{API}sides/lions/link/").json()["sides"][0]["url"]
    assert (
        join(lions, "Eve")[1].status_code == 409
        and not User.objects.filter(username__startswith="Eve").exists()
    )
    assert "password" in Client().get(f"{renewed}?account").text


def test_a_guest_whose_answer_was_lost_joins_once_and_passes_for_nobody_else(host):
    lions = start(host).json()["sides"][0]["url"]
    form = Client().get(lions)
    lost, tom = Client(), Client()
    assert [press(each, form, "Join the battle", name="Tom").url for each in (lost, tom)] == [
        f"{HOME}welcome/"
    ] * 2
    code = soup(tom.get(f"{HOME}welcome/")).select_one(".pass-code").text
    assert tom.get(BATTLE).status_code == 200 and Client().post("/code/", {"code": code}).url == HOME
    assert "already a guest called Tom" in press(Client(), Client().get(lions), "Join", name="Tom").text

    # Cut at its @, this name would be the host's.
    mimic = join(lions, "gm@")[1]
    assert mimic.status_code == 400 and "with no @" in mimic.text and 'value="gm@"' in mimic.text
    assert host.get(f"{API}sides/").json()["sides"][0]["players"] == ["Tom (guest)"]


@pytest.mark.slow
def test_players_meet_no_bookkeeping_and_one_button_goes_on(host):
    lions, pirates = (each["url"] for each in start(host, hours=24).json()["sides"])
    war = War.latest()
    assert "Nobody has joined Lions or Pirates" in host.get(BATTLE).text
    (tom, _), _ = join(lions, "Tom"), join(pirates, "Sue")

    def bookkeeping():
        pages = [tom.get(each, follow=True) for each in (HOME, f"{BATTLE}turns/1/", f"{BATTLE}dice/")]
        told = Notice.objects.filter(user__username="Tom (guest)").values_list("text", flat=True)
        return re.findall(BOOKKEEPING, " ".join([*(soup(each).body.text for each in pages), *told]))

    assert not bookkeeping() and "Give orders" in tom.get(BATTLE).text
    assert host.post(f"{API}next-battle/", {}, JSON).json()["code"] == "wrong-phase"
    fallen = [{"unit": key, "fate": "destroyed"} for key in ("leona", "knight-1", "galleon")]
    fallen += [{"unit": "swabbie-1", "fate": "captured", "by": "lions"}, {"unit": "catapult", "damage": 1}]
    war.do("report-result", casualties=fallen, conceded=["pirates"])
    assert (war.battle().phase, war.battle().victor.key) == ("done", "lions")
    assert not bookkeeping() and "Fight again" not in tom.get(BATTLE).text

    over = host.get(BATTLE)
    assert [press(host, over, "Fight again").url for _ in range(2)] == [f"{HOME}battles/battle-2/"] * 2
    assert forces(war, "battle-2") == {"attacker": 41, "defender": 5}
    assert war.battle("battle-2").battlefield == war.battle().battlefield and war.unit("catapult").damage == 0
    assert war.unit("galleon-2").stat_card.armor == "3d10"
    assert list(Hosting.objects.values_list("host_name", "hours")) == [("gm", 24)] * 2
    assert tom.get(HOME).url == f"{HOME}battles/battle-2/" and not bookkeeping()

    wiped = [
        {"unit": key, "fate": "destroyed"} for key in ("leona", "knight", "knight-2", "knight-3", "catapult")
    ]
    war.do("report-result", casualties=wiped)
    form = host.get(f"{HOME}go-on/")
    assert "Fewer than two sides" in host.post(f"{HOME}go-on/", {"start": ""}).text
    shown = press(host, form, "Start the battle", place="The Pier", restore=[], **{"army.lions": "2x Squire"})
    assert "2 × Squire" in shown.text and war.campaign.battles_declared == 2
    assert press(host, shown, "Start the battle").status_code == 302
    assert (war.battle("battle-3").place, forces(war, "battle-3")) == (
        "The Pier",
        {"attacker": 2, "defender": 41},
    )

    war.do("report-result", conceded=["lions"])
    assert press(host, host.get(HOME, follow=True), "Yes, make it a campaign").url == HOME
    assert "Build up for the next round" in tom.get(HOME).text and "Budget" in bookkeeping()
    assert host.get(f"{HOME}sides/").status_code == 404
    war.do("close-development")
    assert (war.campaign.round, war.campaign.phase) == (4, "offensive")


def test_from_the_home_page_to_a_guests_first_orders_on_phones(open_page):
    host = open_page(User.objects.create(username="gm"), "/", permissions=["clipboard-read"])
    submit(host.get_by_role("link", name="Host a battle"))
    host.get_by_label("Where is it fought?").fill("Old Bridge")
    for place, side in enumerate(SIDES):
        host.get_by_label("Its name").nth(place).fill(side["name"])
        host.get_by_label("Its army").nth(place).fill(side["army"])
    submit(host.get_by_role("button", name="Check the armies"))
    submit(host.get_by_role("button", name="Start the battle"))
    host.get_by_role("button", name="Copy").first.click()

    tom = open_page(None, host.evaluate("navigator.clipboard.readText()"))
    tom.get_by_label("Your name").fill("Tom")
    submit(tom.get_by_role("button", name="Join the battle"))
    submit(tom.get_by_role("link", name="To the battle"))
    submit(tom.get_by_role("link", name="Give orders"))
    tom.get_by_label("Your orders").fill("Hold the bridge.")
    submit(tom.get_by_role("button", name="Send the orders"))
    host.goto(f"{BATTLE}host/")
    assert "Hold the bridge." in host.locator("#orders").inner_text()


def test_an_archived_whole_campaign_has_no_page_for_going_on(war):
    Campaign.objects.update(archived=True)
    assert war.client(war.gm).post("/c/border-war/go-on/", {"whole": "yes"}).status_code == 404
