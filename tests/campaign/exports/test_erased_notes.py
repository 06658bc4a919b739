"""Words that were erased come back in no export, on no page and in no new season."""

import json
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest

from campaign.exports.formats import FORMATS, export
from campaign.seasons.founding import new_season
from ledger.books import Books
from tests.support.walking import addresses, routes

SECRET = "Tom lives at 3 Elm Road"


@pytest.fixture
def erased(new_war):
    war = new_war
    war.found("Lions", "Lion Keep")
    war.found("Dragons", "Ash Hold", "Axe")
    war.do("recruit", faction="lions", name="Leona", notes=SECRET)
    war.do("edit", faction="lions", notes=SECRET)
    war.do("batch", commands=[{"type": "edit", "battlefield": "ash-hold", "notes": SECRET}])
    war.do("edit", faction="dragons", notes="Still here")
    card = {"move": SECRET, "weapons": [{"name": "Pike", "notes": SECRET}], "equipment": ["Hat", SECRET]}
    war.do("set-stat-card", faction="lions", name="Pikeman", **card)
    war.do("batch", commands=[{"type": "set-stat-card", "faction": "lions", "name": "Spy", **card}])
    war.do("start-campaign")
    war.do("set-stat-card", faction="lions", stat_card="pikeman", move="", weapons=[], equipment=["Hat"])
    war.do("discard-stat-card", faction="lions", stat_card="spy")
    war.do("edit", faction="lions", notes="")
    war.do("edit", unit="leona", notes="")
    war.do("edit", battlefield="ash-hold", notes="Something else")
    war.do("edit", unit="axe-1", notes=SECRET)
    war.do("undo")
    return war


def text_of(content):
    if is_zipfile(BytesIO(content)):
        packed = ZipFile(BytesIO(content))
        content = b"".join(map(packed.read, packed.namelist()))
    return content.decode(errors="replace")


def test_they_are_in_no_export(erased):
    books = erased.books_for(erased.member("fan", "spectator"))
    for name in FORMATS:
        assert SECRET not in text_of(b"".join(export(books, name).pieces)), name
    entries = json.loads(b"".join(export(books).pieces))["entries"]
    assert {"faction": "dragons", "notes": "Still here"} in [entry["inputs"] for entry in entries]
    assert [entry["inputs"].get("equipment") for entry in entries if entry["type"] == "set-stat-card"] == [
        None,
        ["Hat"],
    ]


@pytest.mark.slow
@pytest.mark.parametrize("role", ["spectator", "player"])
def test_they_are_on_no_page(erased, role):
    client, seen = erased.client(erased.member("ann", role, ["dragons"] * (role == "player"))), ""
    for _, route in routes():
        for address in addresses(route) if "<slug:slug>" in route else ():
            seen += text_of(client.get(address).getvalue())
    assert "Still here" in seen
    assert SECRET not in seen


def test_a_season_from_the_founding_has_todays_notes(erased):
    season = Books(new_season(erased.books_for(erased.gm), "Second", "founding"))
    exported = b"".join(export(season).pieces).decode()
    assert SECRET not in exported
    assert "Still here" in exported
    assert "Something else" in exported
