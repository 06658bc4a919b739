"""Each export is read back by a parser for its format."""

import csv
import io
import json
import subprocess
from base64 import b64decode
from datetime import datetime

import bbcode
import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from campaign.exports import chunks
from campaign.exports.blocks import Bullets, Heading, Paragraph, Row, StoryBlock, TableBlock
from campaign.exports.cells import storable
from campaign.exports.formats import FORMATS, WRITERS
from glorybrick.accounts.tokens import make_token
from glorybrick.cli import export as command
from tests.support.panels import stored_photo
from tests.support.random_play import RandomPlayer

NAMES = ['Åsa\'s "Ü" & Sons/6H', "=1+1", "<img src=x>", "[url=x]龍[/url]"]
STORY = "We **held** the [gate](https://example.org/a_(b)).\n<img src=x> [b]no[/b]\n\n- one\n- two\n\n> Run!"
API = "/api/v1/campaigns/border-war/export/"


@pytest.fixture
def saga(war):
    """Round 2, after an Assault, a ruling, and a ruling that was undone."""
    war.do("edit", faction="lions", name=NAMES[0])
    war.do("edit", faction="dragons", name=NAMES[1])
    war.do("edit", battlefield="ash-hold", name=NAMES[2])
    war.do("edit", unit="leona", name=NAMES[3], notes="#N/A")
    war.assault("lions", "ash-hold", ["leona", "spear-1"])
    war.ann = war.member("ann@example.org", factions=["lions"])
    fates = [{"unit": "axe-1", "fate": "destroyed", "by": "lions"}]
    told = {"casualties": fates, "conceded": ["dragons"], "story": STORY, "played_on": "2026-03-14"}
    war.do("report-result", by=war.ann, faction="lions", **told)
    war.do("confirm-result")
    war.do("claim-battlefield", faction="lions", choice="burn")
    war.do("ruling", faction="dragons", glory=7, reason="Fine painting")
    war.do("ruling", faction="dragons", glory=9, reason="A slip")
    war.do("undo")
    war.do("close-development")
    return war


def fetch(war, format, user=None, **asked):
    answer = war.client(user).get(API, {"as": format, **asked})
    assert answer.status_code == 200, answer.content
    return b"".join(answer.streaming_content)


def rendered(format, text):
    if format == "md":
        text = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"]).render(text)
    elif format == "bbcode":
        parser = bbcode.Parser(replace_links=False)
        parser.REPLACE_COSMETIC = ()  # its own dashes and ellipses
        text = parser.format(text)
    return BeautifulSoup(text, "html.parser")


def told(war, format="html", user=None, **asked):
    return rendered(format, fetch(war, format, user, **asked).decode())


@pytest.mark.parametrize("format", WRITERS)
def test_the_chronicle_tells_what_stands_in_order_with_names_as_text(saga, format):
    page = told(saga, format)
    text = page.get_text()
    story = [
        *("The founding", "Lion Keep", "Round 1", f"Assault on {NAMES[2]}", "14 March 2026"),
        *("As told by ann for", "<img src=x> [b]no[/b]"),
        *(
            f"{NAMES[3]} and 1 × Spear",
            f"{NAMES[0]} won",
            "=1+1 lost 1 × Axe.",
            f"burned {NAMES[2]} to the ground",
        ),
        *("Fine painting", "After round 1", "As things stand"),
    ]
    places = [text.index(each) for each in story]
    assert places == sorted(places)
    assert "A slip" not in text
    assert not page.find("img")
    assert [link["href"].replace("%28", "(").replace("%29", ")") for link in page("a")] == [
        "https://example.org/a_(b)"
    ]
    assert page.find("strong", string="held")
    assert [item.get_text().strip() for item in page.find(string="Run!").find_previous("ul")("li")] == [
        "one",
        "two",
    ]


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize(
    "name",
    [*NAMES, "1. a", "- a", "# a #", "a|b", "*a* _b_ `c` ~~d~~", "&amp; \\", "---", "[*][/list]", "> a"],
)
def test_any_text_stays_text_in_every_block(format, name):
    table = TableBlock(["Who", "What"], [Row(name, [name])])
    blocks = [Heading(2, name, name), Paragraph(name), Paragraph(name, True), Bullets([name]), table]
    page = rendered(format, "".join(WRITERS[format]("Title", [*blocks, StoryBlock(name, "Yes")])))
    assert (page.main or page).get_text().count(name) == 8


@pytest.mark.parametrize("format", WRITERS)
def test_code_in_a_story_cannot_break_out(format):
    story = StoryBlock(
        "By Ann", "````\n```\n[/code][/quote][img]x[/img]<b>\n````\n\nHi!<https://example.org>"
    )
    page = rendered(format, "".join(WRITERS[format]("Title", [story])))
    assert "[/code][/quote][img]x[/img]<b>" in page.get_text()
    assert "Hi!" in page.get_text()


def test_the_chronicle_covers_one_battle_or_one_round(saga):
    def headings(**asked):
        return [each.text for each in told(saga, **asked)(["h2", "h3"])]

    assault = f"Assault on {NAMES[2]}"
    assert headings(battle="battle-1") == [assault]
    assert headings(round=0) == ["The founding", "How it began", "At the founding"]
    assert headings(round=1) == ["Round 1", assault, "Rulings", "After round 1"]
    assert headings(round=2) == ["Round 2", "As things stand"]
    saga.do("undo", to=saga.campaign.entries.get(type="start-campaign").revision)
    assert headings(round=1) == ["Round 1", "As things stand"]


def test_a_batch_is_told_if_anything_in_it_is_notable(war):
    war.to_development()
    war.do("batch", commands=[{"type": "recruit", "faction": "lions", "name": "Cook"}])
    war.do("batch", commands=[{"type": "ruling", "faction": "lions", "glory": 3, "reason": "Cake"}])
    text = told(war, round=1).text
    assert "Cake" in text.partition("Rulings")[2]
    assert "Cook" not in text


def test_spectators_get_approved_photos_only(saga):
    for caption, approved in [("shown", True), ("private", False)]:
        pixels = {"width": 1, "height": 1, "image": caption.encode(), "thumbnail": b""}
        stored_photo(
            campaign=saga.campaign, battle=saga.battle(), caption=caption, approved=approved, **pixels
        )
    fan = saga.member("fan", "spectator")
    for user, seen in [(saga.ann, [b"shown", b"private"]), (fan, [b"shown"])]:
        assert [b64decode(each["src"].split(",")[1]) for each in told(saga, user=user)("img")] == seen
    assert b"private" not in fetch(saga, "md", fan)


def test_the_csv_is_as_excel_wants_it(saga):
    file = fetch(saga, "csv")
    assert file.startswith(b"\xef\xbb\xbfrevision,round,at,actor,type,undone,summary\r\n")
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline="")))
    summaries = saga.campaign.entries.order_by("revision").values_list("summary", flat=True)
    assert any(each.startswith(NAMES[0]) for each in summaries)
    assert [row["summary"] for row in rows] == [f"'{each}" if each[0] == "=" else each for each in summaries]
    assert ["A slip" in row["summary"] for row in rows if row["undone"] == "yes"] == [True]
    saga.do("pass-offensive", faction="dragons")
    assert b",'=1+1 " in fetch(saga, "csv")


def test_the_workbook_has_numbers_as_numbers_and_names_as_text(saga):
    book = load_workbook(io.BytesIO(fetch(saga, "xlsx")))
    assert book.sheetnames == [
        "Factions",
        "Armies",
        "Battlefields",
        "Battles",
        "Log",
        "Standings",
        "Stat cards",
    ]
    rows = {}
    for sheet in book:
        headings, *rest = sheet.values
        rows[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rest]
        assert sheet.freeze_panes == "A2"
        assert None not in headings
        assert not [cell for row in sheet for cell in row if cell.data_type in "fe"]
    dragons = rows["Factions"][1]
    assert (dragons["Faction"], dragons["Glory"], dragons["Units"]) == ("=1+1", 7, 6)
    assert dragons["Budget (Ü)"] == saga.faction("dragons").budget
    assert [unit["Notes"] for unit in rows["Armies"] if unit["Unit"] == NAMES[3]] == ["#N/A"]
    assert rows["Battlefields"][1]["Battlefield"] == NAMES[2]
    [battle] = rows["Battles"]
    assert (battle["Victor"], battle["Played on"], battle["Losses (Ü)"]) == (
        NAMES[0],
        datetime(2026, 3, 14),
        1,
    )
    assert len(rows["Log"]) == saga.campaign.revision
    assert [each["After round"] for each in rows["Standings"]] == [0, 0, 0, 1, 1, 1]


def test_a_cell_holds_no_more_than_excel_can():
    assert storable("a\x01\uffff\n") == "a\ufffd\ufffd\n"
    assert storable("🐉" * 20_000) == "🐉" * 16_382 + "…"


def test_no_export_names_an_email_or_a_token(saga):
    token = make_token(saga.ann, "Bot")[1]
    book = load_workbook(io.BytesIO(fetch(saga, "xlsx")))
    texts = [fetch(saga, format, saga.ann).decode() for format in ("csv", *WRITERS)]
    for text in [*texts, str([list(sheet.values) for sheet in book])]:
        assert "ann" in text
        assert "@example.org" not in text
        assert token not in text


@pytest.mark.slow
def test_chunks_change_nothing_and_rows_cost_no_queries(new_war, monkeypatch):
    def everything():
        book = load_workbook(io.BytesIO(fetch(new_war, "xlsx")))
        return [list(sheet.values) for sheet in book], [fetch(new_war, each) for each in ("csv", *WRITERS)]

    assert "No Faction has been founded" in told(new_war).text
    RandomPlayer(new_war, 3).play(150)
    assert new_war.campaign.battles_declared > 2
    client = new_war.client()
    for format in ("csv", "xlsx", "html"):
        with CaptureQueriesContext(connection) as queries:
            b"".join(client.get(API, {"as": format}).streaming_content)
        assert len(queries) <= 20, format
    whole = everything()
    monkeypatch.setattr(chunks, "ROWS", 7)
    monkeypatch.setattr(chunks, "WIDE_ROWS", 1)
    assert everything() == whole


@pytest.mark.parametrize(
    ("query", "status", "field"),
    [
        ("as=pdf", 400, "as"),
        ("format=csv", 400, "format"),
        ("as=csv&round=1", 400, "round"),
        ("as=md&round=-1", 400, "round"),
        ("as=md&round=9", 404, "round"),
        ("as=md&battle=x", 404, "battle"),
        ("as=md&battle=battle-9", 404, None),
        ("as=md&battle=battle-1&round=1", 400, "round"),
    ],
)
def test_refusals_come_in_the_usual_shape_whatever_is_accepted(war, query, status, field):
    answer = war.client().get(f"{API}?{query}", headers={"Accept": "text/csv"})
    assert (answer.status_code, answer.json().get("field")) == (status, field)
    page = war.client().get(f"/c/border-war/export/?{query}&{'as=' if 'as=' not in query else ''}")
    assert page.status_code == status
    assert answer.json()["message"] in BeautifulSoup(page.content, "html.parser").text


def test_json_is_the_default_and_files_are_named(saga, client):
    answer = saga.client().get(API)
    assert json.loads(b"".join(answer.streaming_content))["campaign"]["name"] == "Border War"
    assert answer["Content-Disposition"] == 'attachment; filename="border-war.json"'
    answer = saga.client().get("/c/border-war/export/?as=md&round=1")
    assert answer["Content-Disposition"] == 'attachment; filename="border-war-round-1.md"'
    assert client.get(API, headers={"Accept": "text/csv"}).status_code == 401
    assert tuple(FORMATS) == command.FORMATS


def test_the_page_is_linked(saga):
    for path in ("history/", "desk/", "battles/battle-1/"):
        assert b'href="/c/border-war/export/' in saga.client().get(f"/c/border-war/{path}").content, path


def test_the_command_writes_bytes_and_ends_quietly_on_a_closed_pipe(installation):
    environment = {**installation.environment, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}

    def start(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([*installation.command, "export", *arguments], env=environment, **pipes)

    def python(code):
        opening = "from glorybrick.cli.startup import open_site; open_site(); "
        subprocess.run([installation.command[0], "-c", opening + code], env=environment, check=True)

    python(r"from tests.support.war import War; War().found('\u9f8d', 'Keep')")
    with start("border-war", "--format", "md") as whole, start("nope") as wrong, start("border-war") as cut:
        cut.stdout.close()
        assert "龍" in whole.stdout.read().decode()
        assert b"There is no campaign nope. The newest are: border-war." in wrong.stderr.read()
        assert cut.stderr.read() == b""
    assert (whole.returncode, wrong.returncode, cut.returncode) == (0, 1, 0)
