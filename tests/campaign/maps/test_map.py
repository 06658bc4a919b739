import json
import random
from io import BytesIO
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image
from playwright.sync_api import expect

from campaign.exports.json_export import stream
from campaign.imports import import_campaign
from campaign.maps.drawing import draw_map
from campaign.maps.layout import STEP, homelands, lay_out
from campaign.maps.scene import board_of, scene_of
from campaign.seasons.founding import new_season
from ledger.access import spectator_link
from ledger.books import Books
from playbook.refusal import Refusal
from tests.support.war import border_war


def spots(books, round=None):
    return {place.key: place.at for place in scene_of(books, round).places}


def place(war, key, round=None):
    return next(each for each in scene_of(war.books, round).places if each.key == key)


def arrange(war, do, user=None, **fields):
    return war.client(user).post(f"/c/{war.slug}/map/arrange/", {"do": do, **fields})


def picture(size=(300, 200)):
    saved = BytesIO()
    Image.new("RGB", size, "#00ff00").save(saved, "PNG")
    return SimpleUploadedFile("land.png", saved.getvalue())


@pytest.mark.parametrize(("count", "factions"), [(2, 2), (9, 4), (60, 7), (500, 2), (500, 32)])
def test_places_never_overlap_and_a_new_one_moves_none(count, factions):
    chance, keys = random.Random(count), [f"place-{number}" for number in range(count)]
    realms, unclaimed = [[key] for key in keys[:factions]], []
    for key in keys[factions:]:
        chance.choice([*realms, unclaimed]).append(key)
    first = homelands(realms, unclaimed)
    assert first.keys() == set(keys)
    first["place-0"] = (first["place-0"][0] + 1, first["place-0"][1])
    later = lay_out([*keys, "new", "newer"], first)
    assert first.items() < later.items()
    assert min(dist(*pair) for pair in combinations(later.values(), 2)) >= STEP - 2


def test_the_replay_shows_each_round_and_conquest_moves_nothing(war):
    before = spots(war.books)
    war.next_round()
    war.to_development()
    war.do("add-battlefield", name="New Isle", owner="lions")
    war.do("ruling", battlefield="new-isle", owner="dragons", fortification=2, reason="Sold")
    war.do("ruling", unit="axe-1", held_at="lion-keep", reason="Caught")
    assert before.items() < spots(war.books).items()
    assert spots(war.books, 0) == spots(war.books, 1) == before
    assert "held by Dragons" in place(war, "new-isle").facts
    assert (place(war, "lion-keep").prisoners, place(war, "lion-keep", 1).prisoners) == (1, 0)
    assert place(war, "lion-keep", 0).headquarters
    assert "After round 1" in draw_map(war.books, 1)
    for round in ("3", "-1", "x", "9" * 30, "²"):
        assert war.client().get(f"/c/{war.slug}/map/", {"round": round}).status_code == 404


def test_only_the_holder_of_an_offensive_is_offered_an_attack(war, django_assert_max_num_queries):
    lion, dragon = (war.client(war.member(key, factions=[key])) for key in ("lions", "dragons"))
    address = f"/c/{war.slug}/map/?place="
    with django_assert_max_num_queries(12):
        assert "Attack with Lions" in lion.get(address + "ash-hold").text
    assert "Attack with" not in lion.get(address + "lion-keep").text
    assert "Attack with" not in dragon.get(address + "lion-keep").text
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    with django_assert_max_num_queries(12):
        page = lion.get(address + "ash-hold").text
    assert "a battle is open" in page
    assert "/battle-1/" in page
    with django_assert_max_num_queries(12):
        assert "At the founding" in lion.get(address + "ash-hold&round=0").text


def test_the_public_link_saves_a_picture_in_which_names_stay_text(war):
    name = '<script>"&\uffff'
    war.do("edit", battlefield="ash-hold", name=name)
    arrange(war, "background", picture=picture())
    visitor = Client()
    visitor.cookies[spectator_link.COOKIE] = spectator_link.renew(war.campaign).key
    drawing = ElementTree.fromstring(visitor.get(f"/c/{war.slug}/map/picture.svg").content)
    assert name[:-1] in [each.text.strip() for each in drawing.findall(".//{*}text")]
    assert drawing.find("{*}image").get("href").startswith("data:image/jpeg;base64,/9j/")
    assert visitor.get(f"/c/{war.slug}/map/background.jpg")["Content-Type"] == "image/jpeg"
    assert visitor.get(f"/c/{war.slug}/map/arrange/").status_code == 302


def test_bad_arrangements_are_refused_with_their_cause(war):
    before = spots(war.books)
    x, y = before["ash-hold"]
    for do, fields, cause in [
        *(("move", {"x.lion-keep": typed}, "whole number") for typed in ("", "NaN", "6001", "--1", "\0")),
        ("move", {"x.lion-keep": "\x1c6001"}, "whole number"),
        ("move", {"x.lion-keep": x + 7, "y.lion-keep": y}, f'value="{x + 7}"'),
        ("background", {}, "Choose a picture"),
        ("background", {"picture": SimpleUploadedFile("a.png", b"<svg/>")}, "not a JPEG"),
        ("background", {"picture": picture((600, 20))}, "5 times as long"),
        ("background", {"picture": picture(), "across": "2"}, "from 3 to 60"),
        ("dance", {}, "no such action"),
    ]:
        answer = arrange(war, do, **fields)
        assert (answer.status_code, cause in answer.text) == (400, True), cause
    assert arrange(war, "reset", war.member("ada")).status_code == 403
    assert board_of(war.books).pk is None


def test_the_map_comes_through_an_export_and_a_new_season(war):
    before = spots(war.books)
    arrange(war, "background", picture=picture(), across="11")
    arrange(war, "move", **{"x.lion-keep": "-900"})
    moved = before | {"lion-keep": (-900, before["lion-keep"][1])}
    exported = b"".join(stream(war.books_for(war.gm)))
    for copy in (import_campaign(war.gm, exported), new_season(war.books_for(war.gm), "Again", "present")):
        board = board_of(Books(copy))
        assert spots(Books(copy)) == moved
        assert (board.across, board.width, bytes(board.image)) == (11, 300, bytes(board_of(war.books).image))
    for damage, where in [({"places": {"a": [1]}}, "map.places.a"), ({"image": "AAAA"}, "map.image")]:
        document = json.loads(exported)
        document["map"] |= damage
        with pytest.raises(Refusal, match=where):
            import_campaign(war.gm, json.dumps(document).encode())
    arrange(war, "reset")
    arrange(war, "remove")
    assert spots(war.books) == before
    assert war.client().get(f"/c/{war.slug}/map/background.jpg").status_code == 404
    assert not board_of(Books(import_campaign(war.gm, b"".join(stream(war.books_for(war.gm)))))).digest


def test_a_gm_arranges_replays_saves_and_attacks_in_a_browser(open_page):
    war = border_war()
    war.do("ruling", battlefield="ash-hold", fortification=3, reason="Walls")
    arrange(war, "background", picture=picture(), across="9")
    before = spots(war.books)
    page = open_page(war.gm, f"/c/{war.slug}/map/arrange/")
    keep, hold = page.locator("[data-place=lion-keep]"), page.locator("[data-place=ash-hold]")
    keep.drag_to(hold)
    expect(page.locator("#map-said")).to_contain_text("changed places with Ash Hold")
    page.get_by_label("Snap to the grid").check()
    keep.drag_to(page.locator(".map"), target_position={"x": 60, "y": 30})
    x, y = (int(page.locator(f"[name='{axis}.lion-keep']").input_value()) for axis in "xy")
    keep.press("ArrowRight")
    page.get_by_role("button", name="Save places").click()
    expect(page.get_by_text("The places are saved.")).to_be_visible()
    assert spots(war.books) == before | {"ash-hold": before["lion-keep"], "lion-keep": (x + STEP, y)}

    page.get_by_role("slider").fill("0")
    expect(hold).not_to_contain_text("Fortification 3")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save PNG").click()
    assert saving.value.suggested_filename == "border-war-round-0.png"
    with Image.open(saving.value.path()) as saved:
        red, green, *_ = saved.getpixel((10, saved.height // 2))
    assert (red < 9, green > 245) == (True, True)
    page.get_by_role("button", name="Replay").click()
    expect(hold).to_contain_text("Fortification 3")

    hold.click()
    page.get_by_role("link", name="Attack with Lions").click()
    expect(page.locator("#target-ash-hold:target")).to_contain_text("Ash Hold")
