"""Stat cards' pages, and the places that show them. The rules are in tests/games/stat-cards.game."""

import io
import json

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from campaign.exports import formats
from campaign.seasons.founding import new_season
from factions.commands import stat_cards as commands
from factions.models import StatCard
from ledger.undo_preview import preview_undo
from playbook import presets
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import VERSION_1, check_round_trip, export, imported
from tests.support.drawn_forms import form_in
from tests.support.open_forms import OpenForm, choices
from tests.support.war import War

SITE = "/c/border-war/"
ARMY, NEW = f"{SITE}factions/lions/", f"{SITE}factions/lions/cards/new/"
CARD, EDIT = f"{SITE}cards/pikeman/", f"{SITE}cards/pikeman/edit/"
PIKE = {"name": "Pike", "use": "4", "range": "CC", "damage": "2d6", "notes": "Both hands"}
HOSTILE = "<img src=x>"


@pytest.fixture
def carded(war):
    face = {"action": "d6", "move": '5"', "armor": "4", "weapons": [PIKE], "equipment": ["Shield"]}
    war.do("set-stat-card", faction="lions", name="Pikeman", units=["spear-1", "spear-2"], **face)
    return war


def soup(answer):
    return BeautifulSoup(answer.text, "html.parser")


def words(node):
    return " ".join(node.get_text(" ").split())


def opened(war, path):
    return OpenForm.having(war.client(), path, "armor")


def test_the_presets_are_the_manuals():
    assert [presets.weapon(kind, 3)[1:] for kind in presets.BY_SIZE] == [
        ("4", "CC", "3 Action dice"),
        ("5", '14"', "3d6"),
        ("5", '11"', "3d6"),
        ("4", '8"', "3d8 − distance"),
        ("4", '8"', "3d4 Fire"),
        ("6", '12"', "by ammunition"),
        ("6", '18"', "by payload"),
        ("6", '18"', "3d10"),
    ]
    assert presets.weapon("Sword") == ("Sword", "2", "CC", "1 Action die")
    assert presets.weapon("Pistol") == ("Pistol", "3", '6"', "1d6")


def test_a_card_is_a_name_and_some_ticks_and_is_made_once(war):
    form = opened(war, f"{NEW}?preset=hero")
    for _ in range(2):
        assert form.send({"name": "Pikeman", "add": ["Sword", "Gun"], "weapon_size": "3"}).url == CARD
    [card] = war.state["stat_cards"]
    assert [card[name] for name in ("value", "action", "move", "armor")] == [2, "d10", '7"', "2d6"]
    assert [(each["name"], each["range"]) for each in card["weapons"]] == [
        ("Sword", "CC"),
        ("Gun, Size 3", '14"'),
    ]


def test_save_back_save_is_one_card_for_each_name(war):
    form = opened(war, NEW)
    for name, armor in (("Pikeman", "4"), ("Pikeman", "5"), ("Knight", "6")):
        assert form.send({"name": name, "armor": armor}).url == f"{SITE}cards/{name.lower()}/"
    assert [(card["name"], card["armor"]) for card in war.state["stat_cards"]] == [
        ("Pikeman", "5"),
        ("Knight", "6"),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"weapons.1.use": "3"}, "Give this weapon a name."),
        ({"weapons.1.name": "x" * 81}, "80 characters"),
        ({"add": "Gun", "weapon_size": "0"}, "from 1 to 100"),
        ({"value": "lots"}, "“lots” is not a number"),
    ],
)
def test_a_refused_card_marks_the_fault_and_keeps_the_rest(war, typed, cause):
    answer = opened(war, NEW).send({"name": "Pikeman", "lines.equipment": "Rope", "add": "Gun", **typed})
    form = soup(answer).select_one(".card-editor")
    assert answer.status_code == 400 and cause in form.select_one(".error").text
    assert form.select_one("[name='lines.equipment']").text.strip() == "Rope"
    assert [each["value"] for each in form.select("[name=add][checked]")] == ["Gun"]


def test_editing_clears_removes_and_adds(carded):
    typed = {
        "move": "",
        "weapons.0.remove": "on",
        "weapons.2.name": "Fist",
        "lines.equipment": " Rope\r\n\r\nHat",
    }
    opened(carded, EDIT).send(typed)
    card = carded.row(StatCard, "pikeman")
    assert (card.move, card.armor, card.equipment) == ("", "4", ["Rope", "Hat"])
    assert [each["name"] for each in card.weapons] == ["Fist"]


def test_two_people_edit_one_card(carded):
    first, second, third = (opened(carded, EDIT) for _ in range(3))
    first.send({"add": "Sword"})
    second.send({"armor": "5"})
    card = carded.row(StatCard, "pikeman")
    assert (card.armor, [each["name"] for each in card.weapons]) == ("5", ["Pike", "Sword"])
    assert [title for title, *_ in choices(third.send({"weapons.1.name": "Fist"}))] == ["Weapons"]


def test_the_preview_stores_nothing(carded):
    before = carded.dump()
    answer = carded.client().post(EDIT, {"preview": "1", "name": "", "armor": "9", "add": "Bazooka"})
    assert all(each in words(soup(answer)) for each in ("Your unit", "Armor 9", "Bazooka"))
    assert carded.client().post(EDIT, {"preview": "1", "size": "big"}).status_code == 204
    assert carded.dump() == before


def test_units_get_stats_and_change_cards(carded):
    opened(carded, f"{NEW}?unit=spear-4").send()
    assert [carded.unit(f"spear-{n}").stat_card.key for n in (2, 3, 6)] == ["pikeman", "spear", "spear"]
    for key in ("pikeman", ""):
        OpenForm.having(carded.client(), f"{SITE}edit/unit/leona/", "stat_card").send({"stat_card": key})
        assert carded.state["units"][6]["stat_card"] == (key or None)
    opened(carded, f"{NEW}?like=pikeman").send({"name": "Sergeant"})
    assert carded.row(StatCard, "sergeant").weapons == [PIKE]
    assert carded.client().get(f"{NEW}?unit=axe-1").status_code == 404


def test_the_collection_has_heroes_cards_and_units_with_no_card(carded):
    carded.do("set-stat-card", faction="lions", name="Dream")
    carded.do("edit", unit="leona", stat_card="pikeman")
    tiles = soup(carded.client().get(ARMY)).select(".collected")
    shown = [
        [words(tile.select_one(each)) for each in (".stat-card-head", ".collected-count")] for tile in tiles
    ]
    assert shown == [["Leona 2Ü", "Hero"], ["Pikeman 1Ü", "×2"], ["Spear 1Ü", "×4"], ["Dream 1Ü", "×0"]]
    assert ["Pike 4 CC 2d6" in words(tile) for tile in tiles] == [True, True, False, False]


@pytest.mark.parametrize("path", [ARMY, CARD, f"{ARMY}develop/"])
def test_one_tap_recruits_at_the_price_shown(carded, path):
    carded.to_development()
    client, budget = carded.client(), carded.faction("lions").budget
    bought, dearer = (form_in(client.get(path), "recruit", stat_card="pikeman") for _ in range(2))
    for _ in range(2):
        assert client.post(path, bought).url.startswith(path)
    assert (carded.unit("pikeman").stat_card.key, carded.faction("lions").budget) == ("pikeman", budget - 1)
    carded.do("ruling", faction="lions", alert=2, reason="Ready")
    carded.do("set-stat-card", faction="lions", stat_card="pikeman", value=2)
    assert "The price has changed" in client.post(path, dearer).text


def test_a_card_that_cannot_be_bought_says_why_and_several_are_priced(carded):
    carded.do("set-stat-card", faction="lions", name="Dragon", value=9)
    carded.to_development()
    assert "Needs a higher Alert" in words(soup(carded.client().get(ARMY)).select_one("#card-dragon"))
    asked = {**form_in(carded.client().get(CARD), "recruit"), "count": "3", "work_out": "Recruit"}
    assert "−3Ü Budget" in words(soup(carded.client().post(CARD, asked, headers={"HX-Request": "true"})))


def test_only_its_players_change_a_card(carded):
    carded.to_development()
    discard, before = form_in(carded.client().get(CARD), "discard-stat-card"), carded.dump()
    for user in (carded.member("rival", factions=["dragons"]), carded.member("fan", "spectator")):
        client = carded.client(user)
        for path in (ARMY, CARD):
            assert not soup(client.get(path)).select("main form, .collected-edit, [href$='/edit/']")
        answers = [client.get(NEW), client.post(EDIT, {"preview": "1"}), client.post(CARD, discard)]
        assert [each.status_code for each in answers] == [403] * 3
    assert carded.dump() == before
    assert [carded.client().post(CARD, discard).url for _ in range(2)] == [ARMY] * 2
    assert carded.client().get(CARD).status_code == 404


def test_a_faction_has_room_for_so_many_cards(carded, monkeypatch):
    monkeypatch.setattr(commands, "MOST_CARDS", 1)
    assert "room for 1" in carded.refused("set-stat-card", faction="lions", name="More").message
    carded.do("set-stat-card", faction="dragons", name="Imp")


def test_a_cards_words_stay_text_and_cost_no_queries(carded):
    paths = [ARMY, CARD, EDIT, f"{SITE}print/cards/", f"{SITE}print/battle/battle-1/"]
    carded.assault("lions", "ash-hold", ["spear-1"])
    client = carded.client()

    def counts():
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                html = client.get(path).text
            assert HOSTILE not in html
            yield len(queries), "&lt;img src=x" in html

    before = [count for count, _ in counts()]
    texts = dict.fromkeys(("name", "action", "notes"), HOSTILE)
    lists = {"weapons": [dict.fromkeys(PIKE, HOSTILE)], "equipment": [HOSTILE], "specialties": [HOSTILE]}
    carded.do("set-stat-card", faction="lions", stat_card="pikeman", **texts, **lists)
    for unit in ("leona", "spear-3"):
        carded.do("set-stat-card", faction="lions", name=unit, units=[unit])
    assert list(counts()) == [(count, True) for count in before]
    assert max(before[1:4]) <= 12


def test_a_tap_shows_a_card_in_the_muster_and_the_tracker(carded):
    client = carded.client(carded.member("ann", factions=["lions"]))

    def peeks(route, *more):
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(reverse(route, args=[carded.slug, "battle-1", *more]))
        assert len(queries) <= 12, [each["sql"][-150:] for each in queries]
        return [(words(each.summary), words(each.tbody.tr)) for each in soup(answer).select(".card-peek")]

    carded.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    assert peeks("muster", "lions") == [("Card of Spear", "Pike 4 CC 2d6")]
    carded.do("muster", faction="lions", units=["leona", "spear-3", "spear-2", "spear-1"])
    carded.do("close-muster", force=True)
    carded.do("begin-combat")
    assert peeks("combat") == [("Card of Spear", "Pike 4 CC 2d6")]


def test_cards_are_on_the_battle_sheet_and_in_every_export(carded):
    line = "Pike: Use 4, Range CC, Damage 2d6 (Both hands)"
    carded.assault("lions", "ash-hold", ["spear-1"])
    table = soup(carded.client().get(f"{SITE}print/battle/battle-1/")).select_one(".stats-table tbody")
    assert words(table) == f'Pikeman Spear d6 5" 4 {line} Equipment: Shield'

    def exported(name):
        return b"".join(formats.export(carded.books_for(carded.gm), name).pieces)

    book = load_workbook(io.BytesIO(exported("xlsx")))
    card = dict(zip(*book["Stat cards"].values, strict=True))
    assert (card["Card"], card["Armor"], card["Weapons"]) == ("Pikeman", "4", line)
    assert [row[-1] for row in book["Armies"].values][:4] == ["Stat card", "Pikeman", "Pikeman", None]
    for name in ("md", "html", "bbcode"):
        assert b"Use 4, Range CC, Damage 2d6" in exported(name)


def test_cards_are_imported_and_go_into_a_new_season(new_war):
    war = new_war
    for name in ("Lions", "Dragons"):
        war.found(name, f"{name} HQ", f"{name} troop", count=1)
    war.do("set-stat-card", faction="lions", name="Pikeman", value=1.5, weapons=[PIKE], units=["lions-troop"])
    war.do("start-campaign")
    founded = war.state["stat_cards"]
    war.do("set-stat-card", faction="lions", stat_card="pikeman", armor="5", move="1")
    assert [(each.title, each.lines) for each in preview_undo(war.books_for(war.gm))] == [
        ("Stat cards", [("Pikeman", "other stats")])
    ]
    copy = check_round_trip(war)
    for start, cards in (("founding", founded), ("present", war.state["stat_cards"])):
        season = War.__new__(War)
        season.slug = new_season(copy.books_for(copy.gm), start, start).slug
        assert (season.state["stat_cards"], season.state["units"][0]["stat_card"]) == (cards, "pikeman")
    for name, value in (("gone", "discarded"), ("value", 0), ("weapons", [{}]), ("equipment", ["a"] * 31)):
        found = json.loads(export(war))
        found["stat_cards"][0][name] = value
        with pytest.raises(Refusal, match="stat_card"):
            imported(json.dumps(found).encode())


def test_a_founding_from_before_stat_cards_starts_a_season(db):
    old = imported(VERSION_1.read_bytes())
    season = War.__new__(War)
    season.slug = new_season(old.books_for(old.gm), "Again", "founding").slug
    assert season.state["stat_cards"] == []
    assert {unit["stat_card"] for unit in season.state["units"]} == {None}
