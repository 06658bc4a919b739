"""Reading a club's sheet, however it was saved. Nothing here needs a campaign."""

from decimal import Decimal
from io import BytesIO
from random import Random

import pytest
from openpyxl import Workbook

from campaign.starting.grid.reading import read_grid
from campaign.starting.grid.review import Review
from campaign.starting.grid.template import template_file
from playbook.refusal import Refusal
from playbook.settings import Settings
from tests.support.fuzz_damage import damaged_text, damaged_workbook
from tests.support.moving_in import ROWS, cells

FACTS, FACTIONS, GROUND, LOOT = ROWS[:3], ROWS[4:11], ROWS[12:22], ROWS[23:]
TWO = "Faction|HQ|Budget\nLions|Keep|1\nDragons|Hold|2\n\n"


def reviewed(content):
    return Review(read_grid(content.encode() if isinstance(content, str) else content), Settings())


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([cell if cell != "" else None for cell in row])
    book.save(file := BytesIO())
    return file.getvalue()


def beside(left, right):
    blank = [""] * len(left[0])
    return [(*(left[at] if at < len(left) else blank), "", *row) for at, row in enumerate(right)]


def reheaded(table, *headings):
    return [headings, *table[1:], ()]


def test_a_clean_sheet_gives_each_figure():
    review = reviewed(cells())
    assert not review.faults and not review.doubts
    club = review.fields
    figures = {"budget": Decimal("12.5"), "glory": 3, "sacrifice": 1, "alert": 2}
    assert club["factions"][0] == {"name": "Lions", "headquarters": "Lion Keep", "team": "North", **figures}
    assert [each["name"] for each in club["factions"] if each.get("npc")] == ["Monsters"]
    assert club["battlefields"][1] == {"name": "Mühle", "owner": "Lions", "production": 1, "fortification": 0}
    assert club["battlefields"][-1] == {"name": "Moor", "production": 1, "fortification": 0}
    assert club["loot"][1] == {"name": "Ruby", "value": Decimal("1.5"), "at": "Old Mine"}
    assert (club["round"], club["offensive"], club["settings"]) == (5, "Dragons", {"offensives_per_round": 2})


SAVED = {
    "commas": lambda: cells(separator=","),
    "european": lambda: "sep=;\n" + cells(separator=";").replace(".", ","),
    "windows": lambda: cells(separator=";").replace("\n", "\r\n").encode("utf-16"),
    "padded": lambda: "\ufeff" + cells([(*row, *[""] * (9 - len(row))) for row in [*ROWS, (), ()]], ","),
    "quoted": lambda: cells([[f'"{cell}"' for cell in row] for row in ROWS], ", "),
    "markdown": lambda: cells([("", *row, "") for row in [*ROWS[:5], ["---"] * 8, *ROWS[5:]]], " | "),
    "from a chat": lambda: f"```csv\n{cells()}\n```",
    "blank rows": lambda: cells().replace("\n", "\n\n"),
    "no blank rows": lambda: cells(filter(None, ROWS)),
    "titles": lambda: cells(
        [["Our war"], *FACTS, ["FACTIONS"], *FACTIONS, ["2. Territories:"], *GROUND, ["Loot"], *LOOT]
    ),
    "any order": lambda: cells([*(row[::-1] for row in [*LOOT, (), *GROUND, (), *FACTIONS]), *FACTS]),
    "other headings": lambda: cells(
        [
            ("Current round", "Whose turn?", "Tables"),
            ("Round 5", "Dragons", "two"),
            *reheaded(
                FACTIONS,
                "Name",
                "Home base",
                "Treasury (Ü)",
                "GLORY BRICKS",
                "Sac",
                "Alert level",
                "Alliance",
                "NPC?",
            ),
            *reheaded(GROUND, "Name", "Held by", "Facilities", "Fort."),
            *reheaded(LOOT, "Item", "Worth", "Faction", "Location"),
        ]
    ),
    "marks": lambda: (
        cells().replace("12.5", "12½ Ü").replace("\t0\t", "\t–\t").replace("Moor\t", "Moor\tNobody")
    ),
    "facts in one cell": lambda: "Round 5\nNext: Dragons\nTables = 2\n" + cells(ROWS[3:]),
    "one sheet": lambda: workbook(Sheet1=[(), *(("", *row) for row in ROWS)]),
    "many sheets": lambda: workbook(Loot=LOOT, Map=GROUND, Standings=FACTIONS, Campaign=FACTS),
    "side by side": lambda: workbook(A=beside(FACTIONS, GROUND), B=beside(LOOT, FACTS)),
    "down the side": lambda: workbook(A=list(zip(*FACTIONS, strict=True)), B=[*FACTS, *GROUND, *LOOT]),
    "in one column": lambda: workbook(A=[[line] for line in cells(separator=";").split("\n")]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(form):
    review = reviewed(SAVED[form]())
    assert (review.fields, review.faults, review.doubts) == (reviewed(cells()).fields, [], [])


def test_an_old_encoding_is_read_and_named():
    review = reviewed(cells().encode("cp1252"))
    assert review.fields == reviewed(cells()).fields
    assert "This file was read as" in str(review.doubts[0])


@pytest.mark.parametrize(
    "armies",
    [
        "Faction|Unit|Qty|Value|Hero\nLions|Spear|3|1,5|\n|Leona|1|2|yes\nDragons|Axe|2|1|",
        "Lions\nName|Count|Value|Hero\nSpear|3|1.5\nLeona|1|2|x\n\nDragons\nUnit|Count\nAxe|2",
        "Army of the Lions\n3x Spear, 1½Ü each\nLeona (Hero)\n\nDragons army\n2x Axe",
        workbook(
            Lions=[("Name", "Value", "Count", "Hero"), ("Spear", 1.5, 3), ("Leona", 2, 1, "yes")],
            Dragons=[["2x Axe"]],
            Factions=[line.split("|") for line in TWO.split()],
        ),
    ],
    ids=["one table", "a table each", "typed", "a sheet each"],
)
def test_armies_are_read_by_the_reader_of_army_lists(armies):
    review = reviewed(TWO + armies if isinstance(armies, str) else armies)
    assert not review.faults and not review.doubts
    assert [each["units"] for each in review.fields["factions"]] == [
        [
            {"name": "Spear", "count": 3, "size": 1, "value": Decimal("1.5")},
            {"name": "Leona", "count": 1, "size": 1, "value": 2, "hero": True},
        ],
        [{"name": "Axe", "count": 2, "size": 1, "value": 1}],
    ]


def test_every_fault_is_named_by_its_cell():
    review = reviewed(
        workbook(
            Factions=[
                ("Faction", "HQ", "Budget", "Glory", "NPC", "Production"),
                ("Lions", "Keep", "1.000", 2.5, "maybe", 3),
                ("lions", "Den", 1),
                ("", "Cave", 1),
                ("Dragons", "Keep", 0.3, -1),
                ("Horde", "Pit", "lots", "", "yes"),
            ],
            Map=[
                ("Battlefield", "Owner", "Production", "Disrupted"),
                ("Keep", "", 2, 3),
                ("Moor", "Dragon"),
                ("Moor", "", 1),
            ],
            Loot=[
                ("Loot", "Value", "Owner", "Kept at", "Bearer"),
                ("Gem", "", "Horde", "Keep"),
                ("Cup", 1),
                ("Axe", 1, "Lions", "", "Spear"),
            ],
            Armies=[
                ("Faction", "Unit", "Count"),
                ("Lions", "Spear", 2),
                ("Lions", "Imp", "many"),
                ("Elves", "Bow", 1),
            ],
            Prisoners=[
                ("Prisoner", "Faction", "Held by"),
                ("Spear", "Lions", "Lions"),
                ("Ghost", "Lions", "Horde"),
            ],
            Now=[("Round", 0), ("Dealt first", "Horde")],
        )
    )
    causes = {
        "Factions!C2": "could be a decimal or thousands",
        "Factions!D2": "whole number",
        "Factions!E2": "neither yes nor no",
        "Factions!F2": "3 here, and 2 among the Battlefields",
        "Factions!A3": "Two Factions are called lions",
        "Factions!A4": "cannot be left blank",
        "Factions!B5": "Keep belongs to Lions",
        "Factions!C5": "steps of 0.25",
        "Factions!D5": "0",
        "Factions!C6": "“lots” is not a number",
        "Map!D2": "its Production, which is 2",
        "Map!B3": "Did you mean Dragons?",
        "Map!A4": "Two Battlefields are called Moor",
        "Loot!B2": "cannot be left blank",
        "Loot!D2": "Keep does not belong to Horde",
        "Loot!C3": "Say which Faction has it",
        "Loot!E4": "no free Hero called Spear",
        "Armies!B3": "“many” is not a number",
        "Armies!A4": "No Faction here is called “Elves”",
        "Prisoners!C2": "held by another Faction",
        "Prisoners!A3": "no free unit called Ghost",
        "Now!B1": "1",
        "Now!B2": "non-player Faction",
    }
    found = {note.cell: note.text for note in review.faults}
    assert found.keys() == causes.keys()
    assert not {cell: found[cell] for cell, cause in causes.items() if cause not in found[cell]}
    assert str(review.faults[0]).startswith("Factions!C2 (Lions, Budget): “1.000” could be")


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("Faction|HQ|Budget|Player\nLions|Keep|1|Ann", "The column “Player” will not be kept"),
        ("Faction|HQ|Budget|Budget\nLions|Keep|1|2", "The column “Budget at D1” will not be kept"),
        ("Who|HQ|Budget\nLions|Keep|1", "The column at A1 was taken for the names"),
        ("Faction|HQ\nLions|Keep", "Lions will have the starting 30Ü"),
        ("Faction|Budget\nLions|1", "will be in exile"),
        ("Faction|Budget\nLions|1\nBattlefield|Owner\nMoor|Lions", "so it will be Moor"),
        (TWO + "Total||3", "A5 (“Total, 3”) is a total"),
        (TWO + "~~Elves~~|Wood|3", "is struck out"),
        (TWO + "Saved on Monday", "A5 (“Saved on Monday”) stands alone"),
        ("Lions|5\n" + TWO, "A1 (“Lions, 5”) was not read"),
        (TWO + "Army: Lions\nPikeman: 10", "10 was read as a count"),
    ],
)
def test_nothing_is_guessed_or_left_out_in_silence(sheet, warning):
    review = reviewed(sheet)
    assert not review.faults
    assert [note for note in review.doubts if warning in str(note)]


def test_counters_and_an_hq_that_is_marked_on_the_map():
    review = reviewed(
        "Faction|Counter: Renown|Gold (counter)|Budget\nLions|3|-|1\n\nTerritory|Owner|HQ\nMoor|Lions\nKeep|Lions|x"
    )
    assert not review.faults and not review.doubts
    assert review.fields["factions"] == [
        {"name": "Lions", "budget": 1, "headquarters": "Keep", "counters": {"Renown": 3, "Gold": 0}}
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Lions\t12\nDragons\t3", "Put headings above the cells"),
        ("Faction,Budget,Team\nLions,12,5,\nDragons,3,South", "Row 2 has more cells than there are headings"),
        (TWO + "Name|Faction|Value\nGem|Lions|1", "could be for Loot or Armies"),
        ("Round|5\nRound|6", "“5” at B1, and “6” at B2"),
        ("Faction|Budget\n" + "Lions|1\n" * 40, "room for 32, not 40"),
        ("x\n" * 10_001, "10,000 rows"),
        (b"%PDF-1.4", "This is a PDF"),
        (b"x" * 2_200_000, "at most 2 MB"),
    ],
    ids=range(8),
)
def test_a_sheet_that_cannot_be_read_is_refused_with_the_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        reviewed(sheet)


@pytest.mark.slow
def test_a_damaged_sheet_is_read_or_refused():
    dice, book, read = Random(1), template_file().content, 0
    for _ in range(40):
        for content in (damaged_text(cells(), dice).encode(errors="replace"), damaged_workbook(book, dice)):
            try:
                read += bool(reviewed(content).mark)
            except Refusal as refusal:
                assert refusal.message
    assert 20 < read < 80
