"""The list of battles, a battle's page from muster to deployment, and the force picker."""

import html
import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from ledger import work
from ledger.views import pagination

HOSTILE = "<script>alert(1)</script>"


def address(war, faction=None):
    if faction:
        return reverse("muster", args=[war.slug, "battle-1", faction])
    return reverse("battle", args=[war.slug, "battle-1"])


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text.replace("</a>,", ","))).split())


def read(war, faction=None, user=None):
    return words(war.client(user).get(address(war, faction)))


def press(war, command, user=None, **fields):
    response = war.client(user).post(address(war), {"command": command, "battle": "battle-1", **fields})
    work.catch_up(war.campaign.pk)
    return response


def pick(war, faction, do, fields=(), user=None, **options):
    posted = {"command": "muster", "do": do, **dict(fields)}
    return war.client(user).post(address(war, faction), posted, **options)


def counts(response):
    found = re.findall(r'name="((?:units|garrison)\.[^"]+)" value="([^"]*)"', response.text)
    return {name: value for name, value in found if value != "0"}


def assault(war):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")


def quest(war, place="Cave"):
    war.do("declare-offensive", faction="lions", kind="quest", place=place, level=1, prize="Crown")


def spears(count):
    return [f"spear-{number}" for number in range(1, count + 1)]


def test_three_players_muster_an_assault(war):
    lion, dragon, ninja = (war.member(key, factions=[key]) for key in ("lions", "dragons", "ninjas"))
    assault(war)
    assert "Attack with Lions" in read(war, user=ninja)
    press(war, "choose-side", ninja, faction="ninjas", side="attacker")
    assert "Welcome Ninjas" in read(war, user=lion)
    press(war, "approve-ally", lion, faction="lions", ally="ninjas", approved="true")
    assert "Lions must muster first" in read(war, user=ninja)
    assert war.client(ninja).get(address(war, "ninjas")).url == address(war)

    assert pick(war, "lions", "muster", {"units.spear-1": "3"}, lion).url == address(war)
    assert counts(war.client(lion).get(address(war, "lions"))) == {"units.spear-1": "3"}
    assert counts(pick(war, "ninjas", "fit", user=ninja)) == {"units.kai": "1", "units.shade-1": "1"}
    pick(war, "ninjas", "muster", {"units.shade-1": "3"}, ninja)
    assert "Ninjas will have to muster again" in words(pick(war, "lions", "sums", {"units.spear-1": "2"}))
    pick(war, "dragons", "muster", {"garrison.axe-1": "3", "units.axe-1": "1"}, dragon)

    assert "Close the muster" not in read(war, user=dragon)
    assert "Bennies: 2 for Dragons" in read(war, user=lion)
    press(war, "close-muster", lion, faction="lions")
    assert war.battle().bennies == {"dragons": 2}
    seen = read(war, user=ninja)
    for part in ("3 × Axe Garrison", "2 Bennies", "Build 1 Facility", "Fortification 2", "11Ü of treasure"):
        assert part in seen


def test_the_sums_come_before_the_choice(new_war):
    war = new_war
    war.found("Lions", "Lion Keep", "Spear", glory=3, alert=3)
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("recruit", faction="lions", name="Horse", size=2, value=2)
    war.do("recruit", faction="lions", name="Giant", size=4, value=4)
    war.do("start-campaign")
    assault(war)
    revision = war.campaign.revision
    live = pick(
        war, "lions", "sums", {"units.spear-1": "2", "units.horse": "1"}, headers={"HX-Request": "true"}
    )
    assert words(live) == (
        "Cost 2 Glory leaves 1 Force 4Ü no cap "
        "Bennies 2 for Lions against a full garrison of 6Ü Rush: an extra turn"
    )
    assert "At Alert 3, Lions cannot send Giant (Size 4). Why?" in read(war, "lions")
    assert counts(pick(war, "lions", "fit")) == {"units.spear-1": "6", "units.horse": "1"}
    assert counts(pick(war, "dragons", "fit")) == {"garrison.axe-1": "6"}
    assert war.campaign.revision == revision


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("2", "needs a Hero"),
        ("7", "the Army has 6"),
        ("-1", "whole number"),
        ("1.5", "whole"),
        ("x", "not a"),
    ],
)
def test_a_refused_pick_is_kept(war, typed, says):
    quest(war)
    response = pick(war, "lions", "muster", {"units.spear-1": typed})
    assert response.status_code in (400, 409)
    assert says in words(response)
    assert counts(response) == {"units.spear-1": typed}


def test_a_hero_joins_without_losing_the_pick(war):
    quest(war)
    refused = pick(war, "lions", "hero", {"units.spear-1": "4", "name": ""})
    assert (refused.status_code, counts(refused)) == (400, {"units.spear-1": "4"})
    shown = pick(war, "lions", "enter", {"units.spear-1": "4", "name": "Rex"}, follow=True)
    assert counts(shown) == {"units.rex": "1", "units.spear-1": "4"}
    assert "20Ü to spend. A new Hero costs 2Ü and leaves 18Ü" in words(shown)


def test_a_fallen_hero_is_revived_and_the_story_is_told(war):
    quest(war, HOSTILE)
    war.do("muster", faction="lions", units=["leona", *spears(3)])
    war.do("close-muster", force=True)
    fallen = [{"unit": key, "fate": "destroyed"} for key in ("leona", "spear-1", "spear-2")]
    war.do("report-result", casualties=fallen, story=f"We ran. {HOSTILE}")
    done = war.client().get(address(war))
    assert "2 × Spear Destroyed" in words(done)
    assert f"We ran. {HOSTILE}" in words(done)
    assert HOSTILE not in done.text + war.client().get(reverse("battles", args=[war.slug])).text

    war.do("close-development")
    war.do("declare-offensive", faction="dragons", kind="raid", battlefield="lion-keep")
    picker = reverse("muster", args=[war.slug, "battle-2", "lions"])
    assert "Leona is defeated" in words(war.client().get(picker))
    posted = {"command": "muster", "revive": "leona", "garrison.spear-3": "2"}
    assert counts(war.client().post(picker, posted, follow=True)) == {
        "garrison.spear-3": "2",
        "units.leona": "1",
    }
    assert not war.unit("leona").defeated


def test_the_gm_sets_locals_and_anyone_introduces_a_hero(war):
    quest(war)
    refused = press(war, "set-locals", name="Trolls", value="6", size="3")
    assert "do not fit" in words(refused)
    assert 'value="Trolls"' in refused.text
    press(war, "set-locals", name="Trolls", value="6,5", size="1", loot_in_use="prize")
    assert "Defence 7.5Ü" in read(war)
    ninja = war.member("nina", factions=["ninjas"])
    press(war, "choose-side", ninja, faction="ninjas", side="out")
    press(war, "introduce-hero", ninja, faction="ninjas", name="Jay")
    assert "Kai, Jay" in read(war, user=ninja)


def test_forcing_says_what_it_will_do_and_can_be_reopened(war):
    assault(war)
    assert "Start without them" not in read(war)
    war.do("muster", faction="lions", units=spears(2))
    assert "Dragons will garrison all who fit: Cinder and 6 × Axe (8Ü). Ninjas will be out" in read(war)
    press(war, "close-muster", force="true")
    assert "Defence 8Ü" in read(war)
    assert pick(war, "lions", "muster", {"units.spear-1": "1"}).url == address(war)
    press(war, "reopen-muster")
    assert press(war, "call-off", faction="lions").url == reverse("campaign", args=[war.slug])
    assert "No battles yet" in words(war.client().get(reverse("battles", args=[war.slug])))


@pytest.mark.parametrize(("waive", "stands"), [([], "1 × Axe"), (["size"], "1 × Axe and 1 × Wyrm")])
def test_a_forced_muster_garrisons_those_whom_the_page_named(new_war, waive, stands):
    war = new_war
    war.found("Lions", "Lion Keep", "Spear")
    war.found("Dragons", "Ash Hold", "Axe", 1)
    war.do("recruit", faction="dragons", name="Wyrm", size=4, value=5)
    war.do("start-campaign")
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold", waive=waive)
    war.do("muster", faction="lions", units=spears(1))
    assert f"Dragons will garrison all who fit: {stands} (" in read(war)
    assert f"Dragons garrisoned {stands}." in war.do("close-muster", force=True).summary


def test_the_tactical_roll_in_plain_words(new_war):
    war = new_war
    war.found("Lions", "Lion Keep")
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("recruit", faction="lions", name="Captain", command_die=6)
    war.do("start-campaign")
    war.assault("lions", "ash-hold", ["captain"])
    refused = press(war, "roll-tactics", **{"rolls.lions": "9"})
    assert "has no 9" in words(refused)
    assert 'value="9"' in refused.text
    press(war, "roll-tactics", **{"rolls.lions": "5"})
    seen = read(war)
    assert "Dragons (garrison) no Command Specialist, so 0 Lions rolled 5 on a d6" in seen
    assert "Lions may make two units of Dragons (garrison) change places" in seen
    assert "Ambush! Lions may deploy last" in seen
    assert press(war, "begin-combat").url == reverse("combat", args=[war.slug, "battle-1"])
    assert "Open the tracker" in read(war)


def test_each_role_sees_only_its_own_actions(war):
    ninja, watcher = war.member("nina", factions=["ninjas"]), war.member("sam", "spectator")
    outsider = User.objects.create(username="olga")
    quest(war)

    def commands(user):
        return set(re.findall(r'name="command" value="([^"]+)"', war.client(user).get(address(war)).text))

    assert commands(war.gm) == {"choose-side", "introduce-hero", "set-locals", "call-off"}
    assert commands(ninja) == {"choose-side", "introduce-hero"}
    assert commands(watcher) == set()
    for user, status in ((ninja, 403), (watcher, 403), (outsider, 404)):
        assert war.client(user).get(address(war, "lions")).status_code == status
        assert pick(war, "lions", "muster", {"units.leona": "1"}, user).status_code == status
        assert press(war, "call-off", user, faction="lions").status_code == status
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    assert (commands(war.gm), commands(ninja)) == ({"begin-combat", "reopen-muster"}, set())


def test_battles_are_paged_newest_first(war, monkeypatch):
    monkeypatch.setattr(pagination, "PAGE", 1)
    war.assault("lions", "ash-hold", spears(1))
    war.do("report-result", conceded=["lions"])
    war.do("close-development")
    war.do("declare-offensive", faction="dragons", kind="raid", battlefield="dojo")
    newest = war.client().get(listing := reverse("battles", args=[war.slug]))
    pages = [words(newest), words(war.client().get(listing + newest.context["older"]))]
    assert "Raid on Dojo" in pages[0]
    assert "Ash Hold" not in pages[0]
    assert "The Dragons held Ash Hold" in pages[1]


def test_queries_do_not_grow_with_the_army(new_war):
    war = new_war
    war.found("Lions", "Lion Keep", "Spear", count=60, hero="Leona", budget=99)
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("start-campaign")
    war.do("declare-offensive", faction="lions", kind="raid", battlefield="ash-hold")
    client, asked = war.client(), []
    for count in (1, 60):
        war.do("muster", faction="lions", units=["leona", *spears(count)])
        for path in (address(war), address(war, "lions"), reverse("battles", args=[war.slug])):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            asked.append(len(queries))
    assert asked[:3] == asked[3:]
    assert max(asked) <= 12


def test_the_sums_follow_the_steppers_on_a_phone(open_page, war):
    quest(war)
    page = open_page(war.gm, address(war, "lions"))
    page.get_by_role("button", name="More: Spear").click()
    expect(page.locator("#sums")).to_contain_text("needs a Hero")
    page.get_by_label("Hero’s name").fill("Rex")
    page.keyboard.press("Enter")
    expect(page.locator("#sums")).to_contain_text("Force 3Ü")
    expect(page.locator("#sums")).to_contain_text("1 for Lions")
    page.get_by_role("button", name="Muster", exact=True).click()
    expect(page.locator(".side-attacker")).to_contain_text("Rex")


def test_in_spoils_the_page_leads_on_whoever_owes_a_decision(war):
    lion, dragon = (war.member(key, factions=[key]) for key in ("lions", "dragons"))
    war.assault("lions", "ash-hold", spears(6))
    war.do("report-result", faction="lions", conceded=["dragons"])
    assert "Check and confirm" in read(war, user=dragon)
    assert "Waiting for Dragons" in read(war, user=lion)
    war.do("confirm-result", faction="dragons")
    assert "Choose its fate" in read(war, user=lion)
    assert "Waiting for Lions" in read(war, user=dragon)
