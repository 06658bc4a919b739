"""Previewing an army list, correcting it, and buying it whole."""

from collections import Counter
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from factions.lists import read_list
from factions.models import StatCard, Unit
from tests.factions.test_lists import ARMY, SAMPLES
from tests.support.drawn_forms import form_in
from tests.support.war import War

PAGE = "/c/border-war/factions/lions/list/"
API = "/api/v1/campaigns/border-war/rosters/preview/"


@pytest.fixture
def founded(new_war):
    new_war.found("Lions", "Lion Keep", budget=30)
    return new_war


def upload(text):
    return {"file": SimpleUploadedFile("list", text.encode())}


def form_of(answer):
    return form_in(answer, "army")


def test_the_api_previews_and_stores_nothing(founded):
    client, before = founded.client(), founded.dump()
    answer = client.post(API, upload((SAMPLES / "clean.csv").read_text("utf-8") + "Imp,many\n")).json()
    assert [tuple(unit.values()) for unit in answer["units"]] == ARMY
    assert answer["warnings"] == ["Line 5 was left out. Count “many” is not a number."]
    assert founded.dump() == before
    assert client.post(API, upload("Name,Count\nImp,many")).status_code == 400
    assert client.post(API, {}, content_type="application/json").json()["field"] == "file"
    assert client.post(API, upload("Imp\n" * 2001)).status_code == 413
    assert founded.client(founded.member("fan", "spectator")).post(API, upload("Imp")).status_code == 403


def test_the_apis_units_buy_their_cards_and_heroes(founded):
    founded.do("change-settings", settings={"hero_cost": 3})
    text = '# Foot\n6x Archer\n  Move: 6"\n  - Bow\nLady Stud (Hero)\n1x Captain, Command d8, Scout'
    answer = founded.client().post(API, upload(text)).json()
    assert [line["kind"] for line in answer["lines"]] == [
        "heading",
        "unit",
        "detail",
        "detail",
        "unit",
        "unit",
    ]
    before = founded.dump()
    for _ in range(2):
        founded.do("recruit-list", faction="lions", units=answer["units"])
    [card] = founded.books.find(StatCard)
    assert (card.name, card.move, [weapon["name"] for weapon in card.weapons]) == ("Archer", '6"', ["Bow"])
    assert Counter(
        (u.name, u.value, u.hero, u.scout, u.command_die, u.stat_card_id) for u in founded.books.find(Unit)
    ) == {
        ("Archer", 1, False, False, None, card.pk): 12,
        ("Lady Stud", 2, True, False, None, None): 2,
        ("Captain", 1, False, True, 8, None): 2,
    }
    assert founded.faction("lions").budget == 30 - 2 * (6 + 3 + 1)
    founded.do("undo")
    founded.do("undo")
    assert founded.dump() == before


def test_a_hero_keeps_to_the_rules(war):
    war.to_development()
    for row, code in [
        ({}, "not-an-escapade"),
        ({"value": 3}, "invalid"),
        ({"size": 2}, "invalid"),
        ({"scout": True}, "invalid"),
    ]:
        assert (
            war.refused("recruit-list", faction="lions", units=[{"name": "Ann", "hero": True, **row}]).code
            == code
        )
    assert "must now wait for the muster" in war.client().post(PAGE, {"text": "Hero: Ann"}).text


def test_a_list_is_corrected_and_bought_once_or_not_at_all(founded):
    client = founded.client(founded.member("leo", factions=["lions"]))
    form = form_of(client.post(PAGE, {"text": "Name,Count\n<b>Imp,many\nOgre,40"})) | {"buy": "1"}
    for count, cause in [("many", "Line 2: Count"), ("2", "This list costs 42Ü")]:
        refused = client.post(PAGE, form | {"count-1": count})
        assert cause in refused.text
        assert "<b>Imp" not in refused.text
        assert form_of(refused)["count-1"] == count
        assert not founded.books.find(Unit)
    assert "Send it again" in client.post(PAGE, form | {"written": "x"}).text
    for _ in range(2):
        assert (
            client.post(PAGE, form | {"count-1": "2", "kind-2": "unread", "name-3": "Cook"}).status_code
            == 302
        )
    assert [unit.name for unit in founded.books.find(Unit)] == ["<b>Imp", "<b>Imp", "Cook"]
    assert founded.faction("lions").budget == 27


def test_taps_change_a_line_or_answer_a_doubt_and_lose_nothing_typed(founded):
    client = founded.client()
    page = client.post(PAGE, {"text": "2x Ogre 6Ü\nPikeman: 10\n1x Troll\nSize: 0\nHorse"})
    assert "14 units for 24Ü" in page.text and "3 to check" in page.text
    for tap, typed, sums in [
        ("0 6Ü for all 2", {"name-2": "Cave Troll"}, "14 units for 18Ü"),
        ("1 10 of them", {}, "14 units for 18Ü"),
        ("2 unread", {}, "13 units for 17Ü"),
        ("2 unit", {}, "14 units for 18Ü"),
        ("4 detail", {}, "13 units for 17Ü"),
    ]:
        page = client.post(PAGE, form_of(page) | typed | {"tap": tap})
        assert sums in page.text, tap
    assert "to check" not in page.text
    client.post(PAGE, form_of(page) | {"buy": "1"})
    bought = Counter((unit.name, unit.size, unit.value) for unit in founded.books.find(Unit))
    assert bought == {("Ogre", 1, 3): 2, ("Pikeman", 1, 1): 10, ("Cave Troll", 0, 1): 1}
    assert [card.equipment for card in founded.books.find(StatCard)] == [["Horse"]]


def test_a_previews_queries_do_not_grow_with_its_cards(founded, django_assert_max_num_queries):
    client, text = founded.client(), "\n".join(f'1x Imp{"s" * at}, Move 5"' for at in range(25))
    with django_assert_max_num_queries(12):
        assert "25 units for 25Ü</b>, leaving 5Ü" in client.post(PAGE, {"text": text}).text


def test_nobody_buys_for_another_faction(founded):
    form = form_of(founded.client().post(PAGE, {"text": "2x Imp"})) | {"buy": "1"}
    other = founded.member("other")
    founded.client(other).post(PAGE, form)
    assert not founded.books.find(Unit)
    assert (
        founded.refused("recruit-list", other, faction="lions", units=[{"name": "Imp"}]).code == "forbidden"
    )


def test_the_longest_list_is_one_entry_which_undo_takes_back(new_war):
    new_war.found("Lions", "Lion Keep", "Imp", count=2, budget=2002)
    before = new_war.dump()
    units = [{"name": ("Imp", "IMP", f"Imp {at}")[at % 3]} for at in range(2000)]
    entry = new_war.do("recruit-list", faction="lions", units=units)
    assert entry.summary == "Lions recruited 2000 units for 2000Ü."
    assert len({"imp-1", "imp-2", *entry.created}) == 2002
    new_war.do("undo")
    assert new_war.dump() == before


def test_alert_and_capacity_limit_a_list_in_development(war):
    war.to_development()
    for unit, code in [({"value": 9}, "alert-too-low"), ({"count": 21}, "over-capacity")]:
        units = [{"name": "Imp"}, {"name": "Ogre", **unit}]
        assert war.refused("recruit-list", faction="lions", units=units).code == code
    assert "worth 9Ü cannot be recruited" in war.client().post(PAGE, {"text": "Ogre, 9Ü"}).text


def test_the_template_reads_cleanly():
    army = read_list(Path(finders.find("glorybrick/army_lists/army-list.csv")).read_bytes())
    assert (len(army.units), army.warnings) == (3, [])


def test_importing_on_a_phone(open_page):
    war = War()
    war.found("Lions", "Lion Keep", budget=20)
    page = open_page(
        war.member("leo", factions=["lions"]), "/c/border-war/factions/lions/develop/", width=375
    )
    page.get_by_role("link", name="Import an army list").click()
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "european-excel.csv")
    page.get_by_role("button", name="Read the list").click()
    expect(page.locator("#sums")).to_contain_text("This list costs 23.5Ü")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    line = page.get_by_role("group", name="Line 4")
    count = line.get_by_label("Count")
    count.fill("lots")
    expect(line.locator(".error")).to_contain_text("is not a number")
    red = count.evaluate("box => getComputedStyle(box).backgroundColor")
    count.fill("8")
    expect(line.locator(".error")).to_have_count(0)
    expect(count).not_to_have_css("background-color", red)
    expect(page.locator("#sums")).to_contain_text("12 units for 19.5Ü, leaving 0.5Ü")
    assert not war.books.find(Unit)
    with page.expect_navigation():
        page.get_by_role("button", name="Buy them all").click()
    expect(page.get_by_text("Lions recruited War Wagon, 8 × Spearman").first).to_be_visible()
    assert war.faction("lions").budget == 0.5


def test_only_a_gm_adds_what_is_owned_already_and_at_any_time(war):
    gm, ann = war.client(), war.client(war.member("ann", factions=["lions"]))
    assert 'name="owned" checked' in gm.get(f"{PAGE}?owned=on").text
    shown = gm.post(PAGE, {"text": "Bea (Hero)\n40x Ogre, size 3, 4Ü each", "owned": "on"})
    assert "41 units at no price" in shown.text
    form = form_in(shown, "army") | {"buy": "1"}
    war.to_development()
    budget = war.faction("lions").budget
    refused = ann.post(PAGE, form)
    assert refused.status_code == 409 and 'name="owned"' not in refused.text
    assert gm.post(PAGE, form).status_code == 302
    assert (war.faction("lions").budget, war.unit("bea").hero, war.unit("ogre-40").granted) == (
        budget,
        True,
        True,
    )


def test_the_price_follows_the_gms_tick(open_page):
    war = War()
    war.found("Lions", "Lion Keep", budget=20)
    page = open_page(war.gm, PAGE)
    page.get_by_label("Or paste a list").fill("50x Imp")
    page.get_by_role("button", name="Read the list").click()
    expect(page.locator("#sums")).to_contain_text("50 units for 50Ü")
    page.get_by_label("We already own these").check()
    expect(page.locator("#sums")).to_contain_text("50 units at no price")
    with page.expect_navigation():
        page.get_by_role("button", name="Add them all").click()
    assert (war.faction("lions").budget, len(war.books.find(Unit))) == (20, 50)
