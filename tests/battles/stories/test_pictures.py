"""The pictures of cards, Heroes, loot, Battlefields and Factions."""

import json
from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from battles.models import Photo
from battles.stories import picture_editing
from campaign.exports import zip_export
from campaign.seasons.founding import new_season
from factions.models import Loot
from ledger import gateway
from ledger.access import spectator_link
from playbook.refusal import Refusal
from tests.battles.stories.test_photos import is_near
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.support.chromium import submit

SITE, API = "/c/border-war/", "/api/v1/campaigns/border-war/"
# Each slot, the Lions' thing that has it, and a page that shows it.
SLOTS = [
    ("stat-card", "pike", "cards/pike/"),
    ("hero", "leona", "heroes/leona/"),
    ("loot", "gem", "battlefields/lion-keep/"),
    ("battlefield", "lion-keep", "battlefields/lion-keep/"),
    ("flag", "lions", "factions/lions/"),
    ("army", "lions", "factions/lions/"),
]


@pytest.fixture
def club(war):
    with gateway.locked(war.campaign.pk) as books:
        books.add(Loot(key="gem", name="Gem", value=2, at_id=war.battlefield("lion-keep").pk))
    war.do("set-stat-card", faction="lions", name="Pike")
    war.builder, war.watcher = war.member("ana", factions=["lions"]), war.member("fan", "spectator")
    war.ana, war.fan, war.boss = war.client(war.builder), war.client(war.watcher), war.client()
    war.dan = war.client(war.member("dan", factions=["dragons"]))
    return war


def photo(colour="red", size=(60, 40)):
    Image.new("RGB", size, colour).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("build.png", file.getvalue())


def put(client, slot="flag", key="lions", **options):
    return client.post(f"{API}pictures/{slot}/{key}/", {"photo": photo(**options)})


def approve(club, number, **fields):
    club.boss.patch(f"{API}photos/{number}/", fields or {"approved": True}, "application/json")


def shows(client, page, number, site=SITE):
    answer = client.get(site + page)
    assert answer.status_code == 200
    return any(f"/photos/{number}{end}" in answer.content.decode() for end in (".jpg", "-small.jpg"))


def listed(client, api=API):
    return [
        (each["slot"], each["key"], each["approved"])
        for each in client.get(f"{api}pictures/").json()["results"]
    ]


@pytest.mark.parametrize(("slot", "key", "page"), SLOTS)
def test_players_see_a_picture_at_once_and_spectators_only_while_it_is_approved(club, slot, key, page):
    public = Client()
    public.cookies[spectator_link.COOKIE] = spectator_link.renew(club.campaign).key
    # A loot item has no page of its own: its row is one link to its form, which has the Photo button.
    way = [page, *(["edit/loot/gem/"] if slot == "loot" else []), f"pictures/{slot}/{key}/"]
    for here, onward in pairwise(way):
        assert f'"{SITE}{onward}"' in club.ana.get(SITE + here).text
    with CaptureQueriesContext(connection) as queries:
        club.dan.get(SITE + page)
    without = len(queries)
    assert club.ana.post(f"{SITE}pictures/{slot}/{key}/", {"photo": photo()}).status_code == 302
    number = Photo.objects.get().pk
    with CaptureQueriesContext(connection) as queries:
        assert shows(club.dan, page, number)
    assert len(queries) == without

    def seen():
        return {
            shows(public, page, number),
            *(each.get(f"{SITE}photos/{number}.jpg").status_code == 200 for each in (club.fan, public)),
            bool(listed(club.fan)),
            bool(json.loads(export(club, club.watcher))["photos"]),
        }

    assert seen() == {False}
    assert f"{SITE}pictures/{slot}/{key}/" in club.boss.get(f"{SITE}photos/").content.decode()
    club.boss.post(f"{SITE}photos/", {"photo": number})
    assert seen() == {True}
    club.boss.post(f"{SITE}pictures/{slot}/{key}/", {"withhold": number})
    assert seen() == {False}


def test_a_new_photo_or_caption_waits_again_but_a_repeat_changes_nothing(club):
    first = put(club.ana).json()["id"]
    approve(club, first)
    assert put(club.ana).json()["id"] == first and shows(club.fan, "factions/lions/", first)
    club.ana.patch(f"{API}photos/{first}/", {"caption": "Ours"}, "application/json")
    assert not shows(club.fan, "factions/lions/", first)
    approve(club, first)
    second = put(club.ana, colour="blue", size=(2000, 100)).json()
    assert (second["width"], second["approved"], Photo.objects.count()) == (1280, False, 1)
    assert not shows(club.fan, "factions/lions/", second["id"])
    for button in ("show", "remove"):
        assert club.boss.post(f"{SITE}pictures/flag/lions/", {button: first}).status_code == 409
    assert listed(club.ana) == [("flag", "lions", False)]
    assert club.ana.get(f"{API}photos/").json()["results"] == []
    assert "Nothing is waiting" in club.ana.get(f"{SITE}unattached/").content.decode()
    club.ana.delete(f"{API}photos/{second['id']}/")
    assert club.campaign.pictures == {}


def test_only_its_players_and_the_gm_change_a_picture(club):
    number = put(club.boss).json()["id"]
    for client in (club.dan, club.fan):
        assert put(client).status_code == client.delete(f"{API}pictures/flag/lions/").status_code == 403
        for sent in ({}, {"photo": photo()}, {"remove": number}):
            assert client.post(f"{SITE}pictures/flag/lions/", sent).status_code == 403
    assert club.ana.post(f"{SITE}pictures/flag/lions/", {"show": number}).status_code == 403
    assert listed(club.ana) == [("flag", "lions", False)]
    assert [club.ana.delete(f"{API}pictures/flag/lions/").status_code for _ in range(2)] == [204, 404]


def test_bad_input_names_its_cause_and_keeps_the_old_picture(club, monkeypatch):
    monkeypatch.setattr(picture_editing, "MOST_PICTURES", 1)
    put(club.ana)
    for route, sent, cause in [
        ("flag/lions", SimpleUploadedFile("notes.txt", b"Dear GM"), "“notes.txt”: This file is not a JPEG"),
        ("flag/lions", [photo(), photo()], "one photo, not 2"),
        ("flag/lions", "words", "one file named photo"),
        ("hero/spear-1", photo(), "no Hero"),
        ("hero/nobody", photo(), "no such unit"),
        ("teapot/lions", photo(), "use stat-card"),
        ("army/lions", photo(), "room for 1 pictures"),
    ]:
        assert cause in club.ana.post(f"{API}pictures/{route}/", {"photo": sent}).json()["message"]
    assert "Choose a photo first" in club.ana.post(f"{SITE}pictures/flag/lions/").content.decode()
    assert listed(club.ana) == [("flag", "lions", False)]
    assert put(club.ana, colour="blue").status_code == 201


def test_a_picture_goes_and_comes_back_with_its_hero_and_never_passes_to_his_namesake(new_war):
    war, boss = new_war, new_war.client()
    war.found("Lions", "Lion Keep", hero="Leona")
    number, revision = put(boss, "hero", "leona").json()["id"], war.campaign.revision
    war.do("undo")
    war.do("introduce-hero", faction="lions", name="Leona")
    assert not shows(boss, "factions/lions/", number) and shows(boss, "unattached/", number)
    assert "picture" not in json.loads(export(war))["photos"][0]
    war.do("undo", to=revision)
    assert shows(boss, "factions/lions/", number) and not shows(boss, "unattached/", number)


@pytest.mark.slow
def test_pictures_come_along_in_exports_and_new_seasons(club):
    for slot, key, _ in SLOTS:
        number = put(club.ana, slot, key).json()["id"]
    approve(club, number)
    had = listed(club.boss)
    zipped = b"".join(zip_export.stream(club.books_for(club.gm)))
    assert len(ZipFile(BytesIO(zipped)).namelist()) == len(SLOTS) + 1
    for copy in (check_round_trip(club), imported(zipped)):
        assert listed(copy.client(), f"/api/v1/campaigns/{copy.slug}/") == had
        assert len(copy.campaign.pictures) == len(SLOTS)
    for start, kept in [("present", had), ("founding", had[:3] + had[4:5])]:
        season = new_season(club.books_for(club.gm), start, start)
        assert listed(club.boss, f"/api/v1/campaigns/{start}/") == kept
        assert shows(club.fan, "factions/lions/", season.photos.get(approved=True).pk, f"/c/{start}/")
    assert listed(club.boss) == had


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"picture": {"slot": "hero", "key": "nobody"}}, "no “nobody” among the units"),
        ({"picture": {"slot": "hero", "key": "spear-1"}}, "only a Hero"),
        ({"picture": {"slot": "flag", "key": "lions"}}, "another photo is this picture"),
        ({"picture": {"slot": "teapot", "key": "lions"}}, "picture.slot"),
        ({"battlefield": "dojo"}, "only one of"),
    ],
)
def test_an_import_refuses_a_picture_that_does_not_fit(club, change, cause):
    put(club.ana), put(club.ana, "army")
    document = json.loads(export(club))
    document["photos"][1] |= change
    with pytest.raises(Refusal, match=cause):
        imported(json.dumps(document).encode())


def test_a_photo_is_cropped_on_a_phone_and_outlasts_a_cut_connection(open_page, club):
    whole = Image.new("RGB", (1600, 800), "red")
    whole.paste("blue", (1000, 0, 1600, 800))
    whole.save(file := BytesIO(), "JPEG")
    page = open_page(club.builder, f"{SITE}factions/lions/")
    page.set_default_timeout(15_000)
    page.get_by_role("link", name="Flag").click()
    page.set_input_files("#photo", {"name": "flag.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()})
    page.locator("#zoom").fill("1.2")
    page.locator("canvas").hover()
    box = page.locator("canvas").bounding_box()
    page.mouse.down()
    page.mouse.move(-300, box["y"] + box["height"] / 2)
    page.mouse.up()
    page.context.set_offline(True)
    page.get_by_role("button", name="Save the photo").click()
    page.get_by_text("Not sent: no connection.").wait_for()
    page.context.set_offline(False)
    submit(page.get_by_role("button", name="Send it again"))
    page.get_by_alt_text("The flag of Lions").wait_for()
    saved = Image.open(BytesIO(Photo.objects.get().image))
    assert saved.size == (750, 1000)
    assert is_near(saved, (5, 500), (0, 0, 255)) and is_near(saved, (745, 500), (0, 0, 255))
