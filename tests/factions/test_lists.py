"""Reading army lists: every ordinary way of writing one army gives that army."""

import csv
import io
import json
import random
import zipfile
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from factions.lists import read_list
from playbook.refusal import Refusal

SAMPLES = Path(__file__).parents[1] / "fixtures" / "rosters"
ARMY = [tuple(unit.values()) for unit in json.loads((SAMPLES / "expected.json").read_bytes())]
FILES = ["clean.csv", "european-excel.csv", "forum-post.txt", "army-generator.json", "expected.json"]
TYPED = json.loads((SAMPLES / "typed" / "expected.json").read_bytes())
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
HEADINGS = [
    ["Name", "Unit", "unit_name"],
    ["Count", "Qty.", "#"],
    ["Size", "Size (in)"],
    ["Value", "Cost each", "Ü"],
]
VALUES = {1: ["", "1", "1.0", "1Ü"], 2.5: ["2.5", "2,5", "2½", "2 1/2", "2,50 Ü"], 4: ["4", "4U", "4 pts"]}


def read(content):
    return read_list(content.encode() if isinstance(content, str) else content)


def units(content):
    return [(unit.name, unit.count, unit.size, unit.value) for unit in read(content).units]


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("name", FILES)
def test_every_sample_is_the_same_army(name):
    content = (SAMPLES / name).read_bytes()
    assert units(content) == ARMY
    named = ["This file was read as Windows-1252. Check the names, or save the list as UTF-8."]
    assert read(content).warnings == (named if name == "european-excel.csv" else [])


@pytest.mark.parametrize("name", TYPED)
def test_every_typed_sample(name):
    content = (SAMPLES / "typed" / name).read_bytes()
    warned = {warning.split(":")[0].split(" was")[0] for warning in read(content).warnings}
    if TYPED[name] == "a warning":
        assert warned == {reading.line.place for reading in read(content).readings}
    else:
        assert units(content) == [tuple(row) for row in TYPED[name]]
        assert warned == ({"Line 6"} if name in ("sign-off.txt", "subtotal-rows.csv") else set())


def test_any_table_is_the_same_army():
    for seed in range(200):
        dice = random.Random(seed)
        pick, order = dice.choice, dice.sample(range(4), 4)
        rows = [[pick([str, str.upper, str.lower])(pick(names)) for names in HEADINGS]]
        for name, count, size, value in ARMY:
            counts = ["{}", "{}x", "x{}", "× {}", "{}.0", " {} "]
            rows.append(
                [
                    name,
                    pick(counts).format(count),
                    pick(["{}", '{}"', "{} in"]).format(size),
                    pick(VALUES[value]),
                ]
            )
            rows += pick([[], [[""] * 4]])
        rows += pick([[], [["Total", "16", "", "23.5"]]])
        rows = pick([[], [["Army of the North"], []]]) + [[row[at] for at in order] for row in rows]
        text = io.StringIO()
        style = {
            "delimiter": pick(",;\t|"),
            "lineterminator": pick(["\n", "\r\n", "\r"]),
            "quoting": pick([0, 1]),
        }
        csv.writer(text, **style).writerows(rows)
        content = workbook(Army=rows) if seed % 20 == 0 else text.getvalue().encode(pick(ENCODINGS))
        assert units(content) == ARMY, (seed, text.getvalue())


def test_any_post_is_the_same_army():
    counts = [
        "{c}x {n}",
        "{c} {n}",
        "{c} × {n}",
        "{c} X {n}",
        "{n} x{c}",
        "{n} ({c})",
        "{n}: {c}",
        "[b]{c}x {n}[/b]",
    ]
    figures = [" (Size {s}, {v}Ü each)", ", size {s}, {v}U", ' - {s}" - {v} pts', " [cost: {v}; SIZE: {s}]"]
    for seed in range(200):
        pick = random.Random(seed).choice
        bullet = pick(["", "- ", "* ", "• ", "[*]", "1. ", "> "])
        lines = [pick(["", "== North ==", "# North", "North\n", "[b]North[/b]", "My army list", "Foot:"])]
        for name, count, size, value in ARMY:
            price = pick(VALUES[value][:4]) if value == 2.5 else value
            lines.append(bullet + (pick(counts) + pick(figures)).format(n=name, c=count, s=size, v=price))
        text = "\n".join([*lines, pick(["", "Total: 23.5Ü"])])
        assert units(text.encode(pick(["utf-8", "utf-16"]))) == ARMY, text


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ('Mine:\n```json\n{"squads": [{"units": [{"name": "Imp"}]}]}\n```', ("Imp", 1, 1, 1)),
        ("Name,Value\nRider,2.5E+00", ("Rider", 1, 1, 2.5)),
        ("UNIT; QTY; Unit Inches\nRider; 3; 2,5", ("Rider", 3, 1, 2.5)),
        ("2x Imp\0, 1Ü each" + " " * 400, ("Imp", 2, 1, 1)),
        ("=" * 400 + "\n" + "=" * 400 + " a\n[s]1x Orc[/s]\n2x Imp\nTotal: 2Ü", ("Imp", 2, 1, 1)),
        ("2 X-Wing", ("X-Wing", 2, 1, 1)),
        ("4x4 Truck, size 3", ("4x4 Truck", 1, 3, 1)),
        ("501st Trooper x3", ("501st Trooper", 3, 1, 1)),
        ("Total War Wagon, 4Ü", ("Total War Wagon", 1, 1, 4)),
        ("3x Rider (7.5Ü total)", ("Rider", 3, 1, 2.5)),
        ("3x Rider @ 2.5 = 7.5Ü", ("Rider", 3, 1, 2.5)),
        ("Twelve Spearmen", ("Spearmen", 12, 1, 1)),
        ("2x Knight (mounted), ½Ü each", ("Knight (mounted)", 2, 1, 0.5)),
        ("Rider;3;2;2,5", ("Rider", 3, 2, 2.5)),
        ("Name,Qty,Total\nRider,3,7.5", ("Rider", 3, 1, 2.5)),
        ("Name,Units\nRider,3", ("Rider", 3, 1, 1)),
        ('Name\tQty\n"Ü" Rider\t3', ('"Ü" Rider', 3, 1, 1)),
        ("| Unit | Qty |\n|---|--:|\n| Rider | 3 |", ("Rider", 3, 1, 1)),
        ("Unit       Qty  Size\nWar Wagon  2    3", ("War Wagon", 2, 3, 1)),
        ("Name;Qty\nWłócznik;3".encode("cp1250"), ("Włócznik", 3, 1, 1)),
        ("Name,Qty\nРыцарь,3".encode("cp1251"), ("Рыцарь", 3, 1, 1)),
        ('{"squads": [{"units": [{"name": "Imp", "unit_number": "lots"}]}]}', ("Imp", 1, 1, 1)),
        ('{"squads": [{"units": [{"name": "Imp", "unit_number": 0}]}]}', ("Imp", 1, 1, 1)),
    ],
)
def test_one_unit(text, unit):
    assert units(text) == [unit]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Count,Size,Value\nRider,3,2,2,5", "Line 2 was left out. It has more cells"),
        ("Name;Value\n\nRider;1.000", "Line 3 was left out. Value “1.000” could be"),
        ("Name,Count\nRider,2d6", "Count “2d6” is not a number"),
        ("Name,Count\nRider,0", "from 1 to 500"),
        ("Name,Value\nRider,2.3", "quarters"),
        ("Name,Value\nRider,NaN", "not a number"),
        ("Name,Count\n,3", "no name"),
        ("3x Rider, size 2, 5 or 6", "not clear"),
        ("3x Rider x4", "two figures"),
        ("10-12 Spearman", "Line 1: The figure in “10-12 Spearman”"),
        ("-3x Rider, size -2", "Size is a whole number"),
        ("3x Rider 2Ü", "value of each"),
        ("Unit,Qty,Cost\nSpearman,12,12\nRider,3,6", "Line 3: 6Ü was read as the value of each"),
        ("Name,Count,Value\nSpearman,12,12", "may be for all 12"),
        ("10x Goblin\nTotal: 12Ü\nSee you Friday!", "Line 2: It gives a total of 12Ü"),
        ("10x Goblin\nTotal: 9 units, 10Ü", "It counts 9 in all"),
        ("10x Imp\nSubtotal: 10Ü\n6x Orc\nSubtotal: 6Ü\nTotal: 6Ü", "Line 5: It gives a total of 6Ü"),
        ("Infantry - 12Ü\n10x Goblin", "Line 1: It gives a total of 12Ü"),
        ("Bloodfangs (20U)\n10x Goblin", "Line 1: It was read as a unit, but may be a heading"),
        ("3x Rider, 2Ü each = 7Ü", "gives a total of 7, but costs 6Ü"),
        ('Horseman 10"', "may be a Move or a Range"),
        ("10x Imp\nThe total comes to 10Ü", "Line 2"),
        ("Tank 6€", "read as part of the name"),
        ("6x Knight\n6x Sword", "may be gear"),
        ("Heavy Infantry\n  - 1x Sword\nTotal: 1Ü", "may be a unit with gear"),
        ("6x Knight\n  - Sword (½Ü)", "was not added"),
        ("1x Tank, 6Ü\n  - 2x Crew", "Line 2: It stands under Tank"),
        ("10x Spearman and a Tank", "read as one name"),
        ("12. Spearman", "the line’s number"),
        ("#,Unit,Value\n1,Tank,6\n2,Dragon,8", "may be the line’s number"),
        ("Unit,Qty,CP\nSpearman,12,4", "2010 edition"),
        ("Bob (Hero), 5Ü", "A Hero is Size 1 and 2Ü"),
        ("[quote]\n3x Orc\n[/quote]\n4x Imp", "Line 2: It is in a quote"),
        ('{"squads": [{"units": [{"name": "Imp", "unit_number": "2d6"}]}]}', "“2d6” was read as 2"),
        ("Name,Count,Value\nRider,3,2\nTotal,3,9", "Line 3: It gives a total of 9Ü"),
        ("Name,Count,Prezzo\nRider,3,2", "“Prezzo”"),
        (workbook(Army=[["Name", "Value"], ["Rider", "=1+1"]]), "Row 2 was left out. Value “=1+1”"),
        (workbook(Army=[["Name", "Value"], ["Rider", date(2026, 1, 2)]]), "Value “2026-01-02"),
        (workbook(Notes=[["Hello"]], Army=[["Name", "Qty"], ["Rider", 2]]), "Only the sheet “Army”"),
        ('[{"name": "Imp", "magik": [{"cost": "d6"}]}]', "Unit 1 was left out. The cost “d6”"),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "xlsx",
)
def test_doubt_names_the_line_and_the_cause(content, cause):
    assert cause in " ".join(read(content).warnings)


@pytest.mark.parametrize(
    ("text", "kinds", "rows"),
    [
        ("Dragon 10U\n10x Goblin\nTotal: 20U", "uut", [("Dragon", 1, 1, 10), ("Goblin", 10, 1, 1)]),
        ("Dragon 10U\n10x Goblin\nTotal: 10U", "hut", [("Goblin", 10, 1, 1)]),
        ("10x Imp - 10Ü\n2x Ogre - 6Ü\n-----\n16Ü", "uut", [("Imp", 10, 1, 1), ("Ogre", 2, 1, 3)]),
        ("Cost,Qty,Unit\n6,2,Ogre\n6,2,Total", "hut", [("Ogre", 2, 1, 3)]),
        ("2x Ogre - 6Ü\nA total of 6Ü", "ut", [("Ogre", 2, 1, 3)]),
        ("2x Ogre - 6Ü\nTotal=6", "ut", [("Ogre", 2, 1, 3)]),
        ("2x Ogre - 6Ü\nTotal: 6Ü of 20Ü", "ut", [("Ogre", 2, 1, 3)]),
        ("2x Ogre - 6Ü\nTotal: 12/20Ü", "ut", [("Ogre", 2, 1, 6)]),
        ("Foot: 10x Imp, 4x Archer (2Ü each)", "huu", [("Imp", 10, 1, 1), ("Archer", 4, 1, 2)]),
        ("Player: Bob\nPoints: 12\n\n12x Imp", "htu", [("Imp", 12, 1, 1)]),
        ("[list][*]6x Knight[*]2x Ogre[/list]", "uu", [("Knight", 6, 1, 1), ("Ogre", 2, 1, 1)]),
        ("Artillery:\n - 2x Cannon", "hu", [("Cannon", 2, 1, 1)]),
        ("1x Tank (6Ü), 2x Machine Gun", "u", [("Tank", 1, 1, 6)]),
        ("~~3x~~ 5x Archer\n[s]2x Ogre[/s]\nSize: 2", "uud", [("Archer", 5, 1, 1)]),
        ("Name,Qty,Cost\nImp,4,4\nOgre,2,6\n,6,10", "huut", [("Imp", 4, 1, 1), ("Ogre", 2, 1, 3)]),
    ],
)
def test_what_the_list_itself_settles_needs_no_warning(text, kinds, rows):
    army = read(text)
    assert ("".join(reading.kind[0] for reading in army.readings), units(text), army.warnings) == (
        kinds,
        rows,
        [],
    )


RIFLE = {"name": "Rifle", "use": "3", "range": '10"', "damage": "1d6+1"}
RIFLEMAN = {"action": "d6", "move": '5"', "armor": "4", "weapons": [RIFLE], "equipment": ["Radio"]}


@pytest.mark.parametrize(
    "text",
    [
        '6x Rifleman, Action d6, Move 5", Armor 4, Rifle (Use 3, Range 10", Damage 1d6+1), Radio',
        'Rifleman x6\nAction: d6 | Move: 5" | Armor: 4\nWeapons:\n- Rifle: Use 3, Range 10", Damage 1d6+1\nGear: Radio',
        '6x Rifleman\n  Action d6 Move 5" Armor 4\n  Weapon: Rifle\n  Use: 3\n  Range: 10"\n'
        "  Damage: 1d6+1\n  - 6x Radio",
        'Unit;Qty;Action;Move;Armor;Weapon;Use;Range;Damage;Gear\nRifleman;6;d6;5";4;Rifle;3;10";1d6+1;Radio',
        json.dumps([{"name": "Rifleman", "unit_number": 6, "value": 1, **RIFLEMAN, "move": 5}]),
        json.dumps([{"name": "Rifleman", "count": 6, "card": RIFLEMAN}]),
    ],
)
def test_stats_and_gear_go_onto_a_card(text):
    army = read(text)
    assert [unit.order for unit in army.units] == [
        {"name": "Rifleman", "count": 6, "size": 1, "value": 1, "card": RIFLEMAN}
    ]
    assert army.warnings == []


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        *(
            (text, {"name": "Ann", "value": 2, "hero": True})
            for text in [
                "Hero: Ann",
                "Ann (Hero)",
                "1x Hero (Ann) 2Ü",
                "Heroes:\nAnn",
                "Name,Qty,Type\nAnn,1,Hero",
            ]
        ),
        ("1x Captain, Command d8", {"name": "Captain", "command_die": 8}),
        ("1x Officer, Action d10", {"name": "Officer", "command_die": 10, "card": {"action": "d10"}}),
        ("1x Ranger (Scout)", {"name": "Ranger", "scout": True}),
        ("Name,Qty,Scout,Command die\nAnn,1,yes,d6", {"name": "Ann", "scout": True, "command_die": 6}),
        (
            '[{"name": "Ann", "specialties": [{"type": "scout", "name": "Pathfinding/Tracking"}]}]',
            {"name": "Ann", "scout": True, "card": {"specialties": ["Pathfinding/Tracking"]}},
        ),
    ],
)
def test_heroes_specialists_and_scouts(text, marks):
    assert [unit.order for unit in read(text).units] == [{"count": 1, "size": 1, "value": 1} | marks]
    assert read(text).warnings == []


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("2x Knight with one sword", "one sword"),
        ("2x Knight, Weapons: two swords", "two swords"),
        ("2x Knight\nWeapons: one sword", "one sword"),
        ("2x Knight, Weapons: big 3x gun (1 model)", "big 3x gun (1 model)"),
    ],
)
def test_gear_that_is_counted_in_words_stays_as_it_was_written(text, weapon):
    [knights] = read(text).units
    assert (knights.name, knights.count, knights.card) == ("Knight", 2, {"weapons": [{"name": weapon}]})


def test_a_word_that_only_looks_like_a_count_is_part_of_the_name():
    assert units("FİVE Spearmen") == [("FİVE Spearmen", 1, 1, 1)]


def test_a_workbooks_formatting_adds_no_rows_and_strikes_some_out():
    book, saved = Workbook(), io.BytesIO()
    for row in [["Name", "Count"], ["Imp", 2], ["Ogre", 3]]:
        book.active.append(row)
    book.active["A3"].font = Font(strike=True)
    book.active["A1048576"].font = Font(bold=True)
    book.save(saved)
    assert units(saved.getvalue()) == [("Imp", 2, 1, 1)]


def test_what_is_no_list_or_too_large_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 3_000_000)
    for content, code, cause in [
        ("", "invalid", "No units"),
        ("Count,Size,Value\n1,1,1", "invalid", "headed Name"),
        ("Name,Count\n", "invalid", "No units"),
        ("Name,Count,Count\nImp,1,2", "invalid", "Two columns"),
        ('{"squads": [\n', "invalid", "line 2"),
        ('{"squads": 3}', "invalid", "not an army"),
        ("[" * 100_000, "invalid", "not an army"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "invalid", "not text"),
        (b"%PDF-1.4", "invalid", "PDF"),
        (b"{\\rtf1", "invalid", "rich text"),
        (b"<HTML>", "invalid", "web page"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + b">\0\3\0\xfe\xff", "invalid", "old Office"),
        (workbook(Army=[["Imp"]])[:900], "invalid", "damaged"),
        (packed.getvalue(), "too-large", "unpacks"),
        ("x" * (2**21 + 1), "too-large", "2 MB"),
        ("Name,Count\n" + "Imp,1\n" * 2001, "too-large", "2,000 rows"),
    ]:
        with pytest.raises(Refusal, match=cause) as refused:
            read(content)
        assert refused.value.code == code
    assert read("Name,Count\n" + "Imp,1\n" * 2000 + "Total,2000").cost == Decimal(2000)


def test_a_damaged_list_is_read_or_refused():
    dice = random.Random(1)
    for _ in range(500):
        content = bytearray((SAMPLES / dice.choice(FILES)).read_bytes())
        for _ in range(dice.randint(1, 6)):
            at = dice.randrange(len(content))
            content[at : at + dice.randint(0, 3)] = dice.choice(
                [*(bytes([b]) for b in b'"\n,;/0(\xff'), b"\\ud800"]
            )
        with suppress(Refusal):
            for unit in read(bytes(content)).units:
                assert unit.name.encode()
                assert unit.cost > 0
