"""Stories and photos of an undone battle are kept, exported, and can be attached again."""

import json

import pytest
from bs4 import BeautifulSoup

from battles.models import Photo, Story
from battles.stories import photo_storing
from campaign.models import Notice
from tests.battles.stories.test_report_pages import API, BATTLE, SITE, picture, write
from tests.support.walking import JSON

PAGE = f"{SITE}unattached/"


@pytest.fixture
def told(war):
    """A battle with a story and a photo by each of two players."""
    war.began = war.campaign.revision
    war.assault("lions", "ash-hold", ["leona"])
    for name, faction in (("ana", "lions"), ("dan", "dragons")):
        setattr(war, name, client := war.client(war.member(name, factions=[faction])))
        write(client, text=f"Tale of {name}", photos=picture())
        write(client, captions={Photo.objects.latest("pk").pk: f"Shot of {name}"})
    Photo.objects.update(approved=True)
    war.fan = war.client(war.member("fan", "spectator"))
    return war


@pytest.fixture
def undone(told):
    told.do("undo", to=told.began)
    return told


def everything(client, address=PAGE):
    page = BeautifulSoup(client.get(address).text, "html.parser")
    return {name: [box["value"] for box in page.select(f"input[name={name}]")] for name in ("story", "photo")}


def exported(client):
    return json.loads(client.get(f"{API}export/").getvalue())


def test_the_preview_says_that_they_are_kept_and_their_authors_are_told(told):
    preview = told.client().get(f"{SITE}history/rewind/{told.began}/").text
    assert "2 stories and 2 photos will be kept" in preview
    assert "will be kept" not in told.client().get(f"{SITE}history/undo/").text
    told.do("undo", to=told.began)
    assert sorted(Notice.objects.filter(link=PAGE).values_list("user__username", flat=True)) == ["ana", "dan"]


def test_authors_attach_their_own_and_a_gm_anybodys(undone):
    undone.assault("lions", "ash-hold", ["leona"])
    anas, dans, to = everything(undone.ana), everything(undone.dan), {"to": "battle:battle-1"}
    assert "Tale of" not in undone.ana.get(BATTLE).text and "Tale of dan" not in undone.ana.get(PAGE).text
    thumbnail = f"{SITE}photos/{anas['photo'][0]}-small.jpg"
    assert [each.get(thumbnail).status_code for each in (undone.ana, undone.dan, undone.fan)] == [
        200,
        404,
        404,
    ]
    assert undone.fan.get(PAGE).status_code == 403
    assert undone.ana.post(PAGE, dans | to).status_code == 409
    assert undone.ana.post(PAGE, anas | to).status_code == 302
    assert everything(undone.client()) == dans
    undone.client().post(PAGE, dans | to)
    page = undone.fan.get(BATTLE).text
    assert all(f"{what} of {who}" in page for what in ("Tale", "Shot") for who in ("ana", "dan"))


def test_they_come_back_by_themselves_with_their_battle(undone):
    undone.do("undo", to=undone.campaign.revision - 1)
    assert everything(undone.client()) == {"story": [], "photo": []}
    assert "Tale of ana" in undone.dan.get(BATTLE).text


@pytest.mark.parametrize(
    ("to", "cause"),
    [
        ("", "Pick the battle"),
        ("battle:battle-9", "no such battle"),
        ("battlefield:dojo", "A story belongs to a battle"),
        ("battle:battle-1", "at most 1 photos"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_ticks(undone, monkeypatch, to, cause):
    monkeypatch.setattr(photo_storing, "MOST_IN_BATTLE", 1)
    undone.assault("lions", "ash-hold", ["leona"])
    ticked = everything(boss := undone.client())
    page = BeautifulSoup(boss.post(PAGE, {**ticked, "to": to}).text, "html.parser")
    assert cause in page.text and len(page.select("main [checked]")) == 4
    assert everything(boss) == ticked


def test_the_same_words_are_not_told_twice_and_an_author_may_remove_their_own(undone):
    undone.assault("lions", "ash-hold", ["leona"])
    write(undone.ana, text="Tale of ana")
    undone.ana.post(PAGE, {**everything(undone.ana), "to": "battle:battle-1"})
    undone.dan.post(PAGE, {**everything(undone.dan), "remove": "1"})
    assert (Story.objects.get().text, Photo.objects.get().caption) == ("Tale of ana", "Shot of ana")


def test_they_stay_in_the_export_and_come_through_an_import(undone):
    def kept(client):
        found = exported(client)
        return [(each["battle"], each["author_name"]) for each in found["stories"] + found["photos"]]

    boss = undone.client()
    assert (kept(undone.fan), kept(undone.dan)) == ([], [(None, "dan")] * 2)
    assert kept(boss) == [(None, "ana"), (None, "dan")] * 2
    undone.slug = boss.post("/api/v1/campaigns/import/", exported(boss), "application/json").json()["slug"]
    undone.assault("lions", "ash-hold", ["leona"])
    site, fan = f"/c/{undone.slug}/", undone.client(undone.member("fan", "spectator"))
    assert fan.get(f"/api/v1/campaigns/{undone.slug}/photos/").json()["results"] == []
    boss.post(f"{site}unattached/", {**everything(boss, f"{site}unattached/"), "to": "battle:battle-1"})
    assert all(words in fan.get(f"{site}battles/battle-1/").text for words in ("Tale of dan", "Shot of ana"))


def test_a_called_off_battles_are_for_their_authors_and_the_gm_alone(war):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    ana, dan = (war.client(war.member(name)) for name in ("ana", "dan"))
    write(ana, text="Tale of ana", photos=picture())
    Photo.objects.update(approved=True)
    photo = f"{SITE}photos/{Photo.objects.get().pk}.jpg"
    readers = [war.client(), ana, dan, war.client(war.member("fan", "spectator"))]

    def seen_by(client):
        found = exported(client)
        return len(found["stories"]), len(found["photos"]), client.get(photo).status_code

    assert [seen_by(each) for each in readers] == [(1, 1, 200)] * 4
    declared = war.campaign.revision
    war.do("call-off", faction="lions")
    assert [seen_by(each) for each in readers] == [(1, 1, 200)] * 2 + [(0, 0, 404)] * 2
    assert dan.get(f"{API}photos/").json()["results"] == []
    assert war.client().post("/api/v1/campaigns/import/", exported(war.client()), JSON).status_code == 201
    war.do("undo", to=declared)
    assert [seen_by(each) for each in readers] == [(1, 1, 200)] * 4
