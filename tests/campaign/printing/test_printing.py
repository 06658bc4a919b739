import io

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pypdf import PdfReader

from campaign.printing import yearbook
from ledger.templatetags.qr import qr
from tests.support.panels import stored_photo
from tests.support.war import border_war

PRINT = "/c/border-war/print/"
PRINTOUTS = ["battlefields/", "heroes/", "factions/", "rosters/", "yearbook/", "battle/", "battle/battle-1/"]
SPEARS = ["spear-1", "spear-2"]


def paper(war, path, user=None):
    answer = war.client(user).get(PRINT + path)
    assert answer.status_code == 200
    return BeautifulSoup(answer.content, "html.parser").select_one(".paper")


def words(node):
    return " ".join(node.text.split())


def marks(node, selector):
    return [box.text for box in node.select(selector)]


def conquer(war):
    war.assault("lions", "ash-hold", ["leona", *SPEARS])
    war.do("begin-combat")
    taken = [{"unit": "cinder", "fate": "captured", "by": "lions"}]
    war.do("report-result", casualties=taken, conceded=["dragons"], story="A *fine* day.")
    war.do("claim-battlefield", faction="lions", choice="keep")


def test_a_battle_sheet_has_a_box_for_each_unit_and_benny_and_shows_what_was_tracked(war):
    war.assault("lions", "ash-hold", SPEARS)
    war.do("begin-combat")
    war.do("spend-bennies", faction="lions", count=1)
    war.do("record-casualties", casualties=[{"unit": "spear-1", "fate": "destroyed"}])
    sheet = paper(war, "battle/battle-1/")
    lions, dragons = sheet.select(".force")
    assert marks(lions, ".casualties .box") == marks(lions, ".bennies .box") == ["×", ""]
    assert marks(dragons, ".casualties .box") == [""] * 7
    assert not dragons.select(".bennies")
    assert "Build defences to match Fortification 2" in words(sheet)
    assert "11Ü of treasure" in words(sheet)


@pytest.mark.parametrize(
    ("path", "route", "keys"), [("battle/battle-1/", "result", ["battle-1"]), ("battle/", "record", [])]
)
def test_a_sheets_code_leads_to_its_form(war, path, route, keys):
    war.assault("lions", "ash-hold", SPEARS)
    wanted = qr("http://testserver" + reverse(route, args=[war.slug, *keys]))
    drawn = paper(war, path).select(".qr path")
    assert drawn == BeautifulSoup(wanted, "html.parser").select("path") != []


def test_an_open_muster_leaves_blanks_and_a_finished_battle_has_no_sheet(war):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    sheet = paper(war, "battle/battle-1/")
    assert [words(each.h3.span.span) for each in sheet.select(".force")] == ["Lions", "Dragons", "Ninjas"]
    assert not sheet.select(".casualties")
    war.do("muster", faction="lions", units=SPEARS)
    war.do("close-muster", force=True)
    war.do("begin-combat")
    war.do("report-result", conceded=["lions"])
    assert war.client().get(PRINT + "battle/battle-1/").url == "/c/border-war/battles/battle-1/"


def test_cards_and_sheets_say_how_things_stand(war):
    conquer(war)
    [keep] = paper(war, "battlefields/?battlefield=lion-keep").select(".cut-card")
    assert "Headquarters" in words(keep)
    assert "Cinder of Dragons" in words(keep)
    assert marks(paper(war, "battlefields/?faction=lions"), "h2") == ["Ash Hold", "Lion Keep"]
    assert "There are no Battlefields" in words(paper(war, "battlefields/?faction=dragons"))
    [cinder] = paper(war, "heroes/?faction=dragons").select(".cut-card")
    assert marks(cinder, "dd") == ["1", "2Ü", "1"]
    assert "Defeated. Prisoner at Lion Keep." in words(cinder)
    lions, dragons, _ = paper(war, "factions/").select(".sheet")
    assert "Cinder of Dragons · held at Lion Keep" in words(lions)
    assert "in exile" in words(dragons)
    roster = paper(war, "rosters/?faction=dragons")
    assert len(roster.select(".box")) == 6
    assert "7 units, worth 8Ü" in words(roster)


def test_a_hero_card_forgets_what_was_undone(war):
    before = war.campaign.revision
    conquer(war)
    war.do("undo", to=before)
    assert marks(paper(war, "heroes/?faction=lions"), "dd") == ["1", "2Ü", "0"]


def test_a_long_yearbook_comes_in_volumes(war, monkeypatch):
    monkeypatch.setattr(yearbook, "BATTLES_TO_A_VOLUME", 1)
    conquer(war)
    war.do("close-development")
    war.assault("dragons", "dojo", ["axe-1"])
    first, second = paper(war, "yearbook/"), paper(war, "yearbook/?volume=2")
    assert marks(first, "hgroup h3") == ["Assault on Ash Hold"]
    assert marks(first, ".story em") == ["fine"]
    assert "1 victory. Its HQ is Lion Keep." in words(first)
    assert marks(second, "hgroup h3") == ["Assault on Dojo"]


def test_an_ended_campaigns_yearbook_names_its_winner(war):
    conquer(war)
    war.do("end-campaign")
    assert "Lions" in paper(war, "yearbook/").select_one(".lead b").text


def test_a_spectators_yearbook_has_only_approved_photos(war):
    conquer(war)
    where = {"campaign": war.campaign, "battle_id": war.battle().pk, "width": 1, "height": 1}
    shown, kept = (stored_photo(**where, approved=approved) for approved in (True, False))
    for user, photos in [(war.gm, [shown, kept]), (war.member("fan", "spectator"), [shown])]:
        sources = [image["src"] for image in paper(war, "yearbook/", user).select("img")]
        assert sources == [reverse("photo", args=[war.slug, photo.pk]) for photo in photos]


def test_the_base_needs_no_campaign():
    assert "<h1>Stat cards</h1>" in render_to_string("printing/base.html", {"heading": "Stat cards"})


def test_an_empty_campaign_prints(new_war):
    for path in PRINTOUTS[:-1]:
        assert paper(new_war, path).select(".sheet")


def test_what_does_not_exist_is_not_found(war):
    asked = ["heroes/?faction=x", "battlefields/?battlefield=x", "yearbook/?volume=2", "battle/battle-9/"]
    for path in [*asked, "yearbook/?volume=" + "9" * 5000]:
        assert war.client().get(PRINT + path).status_code == 404


def test_queries_do_not_grow_with_the_campaign(war):
    def counts():
        for path in PRINTOUTS[:5]:
            with CaptureQueriesContext(connection) as queries:
                client.get(PRINT + path)
            yield len(queries)

    client = war.client()
    conquer(war)
    war.do("close-development")
    few = list(counts())
    war.assault("dragons", "dojo", ["axe-1"])
    war.do("begin-combat")
    war.do("report-result", conceded=["dragons"], story="A rout.")
    war.found("Pirates", "Cove", "Deckhand", hero="Red")
    war.do("close-development")
    assert list(counts()) == few


@pytest.fixture
def crowded(transactional_db):
    """More cards than fit on a page, some as full as a card can be."""
    war = border_war(start_budget=200)
    conquer(war)
    war.do("close-development")
    war.do("declare-offensive", faction="dragons", kind="raid", battlefield="dojo")
    for number in range(8):
        war.do("introduce-hero", faction="lions", name=f"Hero {number}")
    war.do("call-off", faction="dragons")
    for number in range(3):
        war.do("add-battlefield", name=f"Moor {number}")
    for kind, key in [("unit", "cinder"), ("battlefield", "lion-keep"), ("faction", "dragons")]:
        war.do("edit", **{kind: key}, name=f"{kind[0]}{'W' * 79}", notes="Ever so long. " * 100)
    return war


def test_no_card_is_cut_across_pages_or_overflows(crowded, open_page):
    page = open_page(crowded.gm)
    for path, figure, wanted in [("heroes/", "Battles", [9, 2]), ("battlefields/", "Disrupted", [4, 2])]:
        page.goto(PRINT + path)
        spilt = "cards => cards.filter(card => card.scrollHeight > card.clientHeight).length"
        assert page.eval_on_selector_all(".card-face", spilt) == 0
        for size in ("A4", "Letter"):
            pdf = page.pdf(format=size)
            pages = [" ".join(each.extract_text().split()) for each in PdfReader(io.BytesIO(pdf)).pages]
            # A card's figures, and its last line, are on the same page.
            assert [text.count(figure) for text in pages] == wanted, size
            assert [text.count("Border War") for text in pages] == wanted, size
    crowded.assault("dragons", "lion-keep", ["axe-1"])
    for path in [*PRINTOUTS[2:-1], "battle/battle-3/"]:
        page.goto(PRINT + path)
        wide = "sheets => sheets.map(sheet => sheet.scrollWidth - sheet.clientWidth)"
        assert set(page.eval_on_selector_all(".sheet", wide)) == {0}, path
