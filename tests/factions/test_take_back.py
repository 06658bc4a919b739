"""R1 and R2 beyond the games: who may, what the history then tells, and the links."""

import json

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from ledger import gateway, take_back
from ledger.access.caller import Caller
from ledger.history import lines, standing
from tests.support.tapping import tap
from tests.support.war import War

DEVELOP = "/c/border-war/factions/lions/develop/"


@pytest.fixture
def club(war):
    war.ann, war.bob = war.member("ann", factions=["lions"]), war.member("bob", factions=["dragons"])
    return war


@pytest.fixture
def developing(club):
    club.to_development()
    return club


def links(client, address):
    page = BeautifulSoup(client.get(address).text, "html.parser")
    return {each.find_parent("li").p.text: each["href"] for each in page.select('li a[href*="take-back"]')}


def confirm(client, address):
    shown = BeautifulSoup(client.get(address).text, "html.parser").select_one("[name=entries]")["value"]
    return client.post(address, {"entries": shown})


def test_a_player_takes_back_for_their_own_faction_only(developing):
    war, mate = developing, developing.member("mate", factions=["lions"])
    war.do("dismiss-unit", by=mate, faction="lions", unit="leona")
    war.do("recruit", by=war.bob, faction="dragons", name="Goblin")
    for other in (war.bob, war.member("fan", "spectator")):
        assert war.refused("take-back", by=other, faction="lions").code == "forbidden"
    revision = war.campaign.revision
    entry = war.do("take-back", by=war.ann, faction="lions")
    assert (entry.revision, war.unit("leona").gone) == (revision + 1, "")
    assert entry.summary == f"Lions took back #{revision - 1}: Lions dismissed Leona."


def test_what_a_gm_gave_is_a_gms_to_take_back_whatever_the_roles_are_now(developing):
    war, helper = developing, developing.member("helper", "gm")
    war.do("recruit", by=war.ann, faction="lions", name="Cook")
    war.do("recruit", by=helper, faction="lions", name="Scout")
    war.member("helper", "spectator")
    assert war.refused("take-back", by=war.ann, faction="lions").code == "forbidden"
    war.do("take-back", faction="lions")
    war.do("take-back", by=war.ann, faction="lions")
    assert not {"cook", "scout"} & {unit["key"] for unit in war.state["units"]}


def test_what_a_deadline_gave_is_forbidden_to_a_player(club):
    gateway.run_as(club.campaign, Caller.stand_in("The deadline"), "pass-offensive", {"faction": "lions"})
    club.do("edit", faction="dragons", notes="Hm")
    assert "The deadline" in club.refused("take-back", by=club.ann, faction="lions").message


def test_too_late_names_the_entry_in_the_way(developing):
    war = developing
    war.do("give", faction="lions", to="dragons", unit="spear-1")
    war.do("recruit", faction="dragons", name="Goblin")
    used = war.do("dismiss-unit", faction="dragons", unit="spear-1")
    war.do("finish-development", faction="dragons")
    message = war.refused("take-back", faction="lions").message
    assert f"#{used.revision} " in message and used.summary in message
    closed = war.do("close-development")
    assert f"#{closed.revision} " in war.refused("take-back", faction="dragons").message


def test_a_replay_has_an_end(developing, monkeypatch):
    monkeypatch.setattr(take_back, "MOST_REPLAYED", 2)
    for faction in ("lions", "dragons", "ninjas"):
        developing.do("recruit", faction=faction, name="Cook")
    assert "too far to check" in developing.refused("take-back", faction="lions").message
    developing.do("take-back", faction="dragons")


def test_another_table_may_roll_dice_and_settle_meanwhile(db):
    war = War(offensives_per_round=2)
    for name in "ABCD":
        key = war.found(name, f"{name} Keep", f"{name} Guard", count=2)
        war.do("recruit", faction=key, name=f"{name} Chief", command_die=12)
    war.do("start-campaign")
    war.assault("a", "c-keep", ["a-chief"])
    war.do("begin-combat", battle="battle-1")
    war.do("concede", battle="battle-1", faction="a")
    war.assault("b", "d-keep", ["b-chief"])
    war.do("roll-tactics", battle="battle-2")
    war.do("report-result", battle="battle-2", conceded=["b"], story="It rained.")
    before = war.state
    war.do("take-back", faction="a")
    assert (war.state["battles"][0]["defeated"], before["battles"][0]["defeated"]) == ([], ["a"])
    assert war.state["battles"][1] == before["battles"][1]


def told(war):
    client = war.client()
    pages = {
        "saga": reverse("saga", args=[war.slug, "leona"]),
        "chronicle": f"/api/v1/campaigns/{war.slug}/export/?as=md",
    }
    return {name: client.get(address).getvalue().decode() for name, address in pages.items()}


def test_the_history_tells_it_as_it_tells_an_undo(developing):
    war = developing
    gift = war.do("give", faction="lions", to="dragons", unit="leona").revision
    war.do("recruit", faction="ninjas", name="Cook")

    def struck():
        return [
            line.entry.revision for line in lines(war.campaign, war.campaign.revision, gift) if line.undone
        ]

    def is_told():
        pages = told(war)
        assert "Given to Lions" not in pages["saga"]
        assert ("Given to Dragons" in pages["saga"]) == ("gave Leona" in pages["chronicle"])
        return "gave Leona" in pages["chronicle"]

    assert is_told()
    taken = war.do("take-back", faction="lions").revision
    assert (is_told(), struck()) == (False, [gift])
    log = BeautifulSoup(war.client().get("/c/border-war/history/").text, "html.parser")
    assert [each.p.text for each in log.select(".log .undone")] == ["Lions gave Leona to Dragons."]
    war.do("undo")
    assert (is_told(), struck()) == (True, [taken])
    war.do("undo", to=taken)
    assert (is_told(), struck()) == (False, [taken + 1, gift])
    war.do("undo", to=gift)
    assert is_told()


def test_an_export_keeps_what_was_taken_back_and_its_import_goes_no_further_back(developing):
    war = developing
    war.do("recruit", faction="lions", name="Cook")
    oops = war.do("recruit", faction="lions", name="Oops").revision
    war.do("recruit", faction="dragons", name="Goblin")
    war.do("take-back", faction="lions")
    client = war.client()
    exported = json.loads(client.get("/api/v1/campaigns/border-war/export/?as=json").getvalue())
    answer = client.post("/api/v1/campaigns/import/", exported, "application/json")
    assert answer.status_code == 201, answer.text
    war.slug = answer.json()["slug"]
    assert [standing(war.campaign)(each) for each in (oops - 1, oops, oops + 1)] == [True, False, True]
    assert war.refused("take-back", faction="lions").code == "too-far-back"
    war.do("recruit", faction="lions", name="Again")
    war.do("take-back", faction="lions")
    exported["entries"][-1]["takes_back"] = None
    assert "takes_back" in client.post("/api/v1/campaigns/import/", exported, "application/json").text


def test_each_purchase_and_dismissal_has_its_link(developing):
    war, ann = developing, developing.client(developing.ann)
    war.do("recruit", faction="lions", name="Gift")
    war.do("recruit", by=war.ann, faction="lions", name="Cook")
    war.do("dismiss-unit", by=war.ann, faction="lions", unit="leona")
    war.do("recruit", by=war.bob, faction="dragons", name="Goblin")
    found = links(ann, DEVELOP)
    assert list(found) == ["Lions dismissed Leona.", "Lions recruited Cook for 1Ü."]
    assert not links(war.client(war.bob), DEVELOP)
    first = found["Lions recruited Cook for 1Ü."]
    assert war.client(war.bob).get(first).status_code == 403
    assert "These 2 go together" in ann.get(first).text
    assert confirm(ann, first).url == DEVELOP
    assert {"leona", "gift", "goblin"} <= (keys := {unit["key"] for unit in war.state["units"]})
    assert "cook" not in keys and not links(ann, DEVELOP)
    revision = war.campaign.revision
    assert "taken back already" in ann.post(first, {"entries": "1"}).text
    assert war.campaign.revision == revision


def test_the_page_takes_all_that_it_showed_or_nothing(developing):
    war, ann = developing, developing.client(developing.ann)
    gift = war.do("give", by=war.ann, faction="lions", to="dragons", unit="spear-1").revision
    war.do("recruit", by=war.ann, faction="lions", name="Cook")
    war.do("dismiss-unit", by=war.bob, faction="dragons", unit="spear-1")
    address, before = links(ann, DEVELOP)["Lions gave Spear to Dragons."], war.dump()
    assert "Look again" in ann.post(address, {"entries": gift}).text
    assert "too late" in confirm(ann, address).text
    assert war.dump() == before


def test_the_pages_with_links_keep_to_their_queries(club, django_assert_max_num_queries):
    war, ann = club, club.client(club.ann)
    war.assault("lions", "ash-hold", ["spear-1", "spear-2"], ["axe-1"])
    war.do("begin-combat")
    for address, moves in [
        ("/c/border-war/battles/battle-1/combat/", [("concede", {})] * 3),
        (DEVELOP, [("recruit", {"name": "Cook"})] * 3),
    ]:
        for type, fields in moves:
            war.do(type, by=war.ann, faction="lions", **fields)
        with django_assert_max_num_queries(12):
            found = links(ann, address)
        with django_assert_max_num_queries(12):
            assert "go together" in ann.get(next(iter(found.values()))).text
        if war.state["phase"] == "offensive":
            war.do("report-result")


def test_each_tracked_move_has_its_link(club):
    war, bob, tracker = club, club.client(club.bob), "/c/border-war/battles/battle-1/combat/"
    war.assault("lions", "ash-hold", ["spear-1", "spear-2"], ["axe-1"])
    war.do("begin-combat")
    war.do("concede", by=war.bob, faction="dragons")
    war.do(
        "record-casualties",
        by=war.ann,
        faction="lions",
        casualties=[{"unit": "spear-1", "fate": "withdrawn"}],
    )
    assert len(links(war.client(), tracker)) == 2
    [address] = links(bob, tracker).values()
    assert confirm(bob, address).url == tracker
    assert war.state["battles"][0]["defeated"] == []


def test_a_gms_tap_has_its_link(club):
    war, gm, tracker = club, club.client(), "/c/border-war/battles/battle-1/combat/"
    war.assault("lions", "ash-hold", ["spear-1", "spear-2"], ["axe-1"])
    war.do("begin-combat")
    tap(gm, tracker, "axe-1")
    war.do("concede", by=war.ann, faction="lions")
    assert war.state["battles"][0]["defeated"] == ["lions", "dragons"]
    assert not links(war.client(war.bob), tracker)
    confirm(gm, next(href for told, href in links(gm, tracker).items() if "Axe destroyed" in told))
    assert war.state["battles"][0]["defeated"] == ["lions"]
