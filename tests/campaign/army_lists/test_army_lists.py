"""Previewing an army list, correcting it, and buying it whole."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from factions.lists import read_list
from factions.models import Unit
from tests.factions.test_lists import ARMY, SAMPLES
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
    sent = {}
    for box in BeautifulSoup(answer.content, "html.parser").select("main form input"):
        if box["type"] != "checkbox" or box.has_attr("checked"):
            sent.setdefault(box["name"], []).append(box["value"])
    return sent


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


def test_a_list_is_corrected_and_bought_once_or_not_at_all(founded):
    client = founded.client(founded.member("leo", factions=["lions"]))
    form = form_of(client.post(PAGE, {"text": "Name,Count\n<b>Imp,many\nOgre,40"})) | {"buy": "1"}
    for counts, cause in [(["many", "40", ""], "Line 2: Count"), (["2", "40", ""], "This list costs 42Ü")]:
        refused = client.post(PAGE, form | {"count": counts})
        assert cause in refused.text
        assert "<b>Imp" not in refused.text
        assert form_of(refused)["count"] == counts
        assert not founded.books.find(Unit)
    for _ in range(2):
        assert client.post(PAGE, form | {"count": ["2", "40", ""], "wanted": ["0"]}).status_code == 302
    assert [unit.name for unit in founded.books.find(Unit)] == ["<b>Imp"] * 2
    assert founded.faction("lions").budget == 28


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
    assert (len(army.units), army.remarks) == (3, [])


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
    page.get_by_role("group", name="Line 4").get_by_label("Count").fill("8")
    expect(page.locator("#sums")).to_contain_text("12 units for 19.5Ü, leaving 0.5Ü")
    assert not war.books.find(Unit)
    page.get_by_role("button", name="Buy them all").click()
    expect(page.get_by_text("Lions recruited 8 × Spearman")).to_be_visible()
    assert war.faction("lions").budget == 0.5
