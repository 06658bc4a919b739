"""The workbook that a club fills in. Its example moves in as it stands."""

from io import BytesIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaign.starting.grid.columns import BATTLEFIELDS, FACTIONS, FACTS, LOOT, PRISONERS, Kind

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Cells = tuple[str | float | None, ...]


def _headings(kind: Kind) -> Cells:
    return tuple(column.label for column in kind.columns if not column.rare)


ADVICE = (
    "# Type your club over this example. Add rows, and remove any row, column or table that you do not need.",
    "# Then upload this file, or copy all its cells and paste them. A row that begins with # is not read.",
)
OPENING: Cells = ("The War of the Toy Chest", 5, "Soapdish Pirates", 1)
# Each table's first row is its headings.
TABLES: tuple[tuple[Cells, ...], ...] = (
    (
        _headings(FACTIONS),
        ("Marigold Knights", "Castle Marigold", 12.5, 3, 1, 2),
        ("Soapdish Pirates", "Plughole Cove", 7, 1, 4, 2),
        ("Underbed Horde", "The Dust Warren", 0, 0, 0, 3, None, "yes"),
    ),
    (
        _headings(BATTLEFIELDS),
        ("Castle Marigold", "Marigold Knights", 2, 3),
        ("Windowsill Farm", "Marigold Knights", 1, 0),
        ("Plughole Cove", "Soapdish Pirates", 1, 2),
        ("The Dust Warren", "Underbed Horde", 0, 3),
        ("Carpet Moor", None, 1, 0),
    ),
    (
        _headings(LOOT),
        ("Golden Stud", 3, "Marigold Knights", "Windowsill Farm"),
        ("Sea Chart", 1, "Soapdish Pirates"),
    ),
    (
        ("Faction", "Unit", "Count", "Size", "Value", "Hero", "Move", "Weapons"),
        ("Marigold Knights", "Dame Petal", 1, 1, 2, "yes"),
        ("Marigold Knights", "Spearman", 10, 1, 1, None, '5"', "Spear"),
        ("Marigold Knights", "Rider", 2, 2, 2.5, None, '10"', "Lance"),
        ("Soapdish Pirates", "Captain Suds", 1, 1, 2, "yes"),
        ("Soapdish Pirates", "Deckhand", 12, 1, 1),
        ("Underbed Horde", "Skeleton", 15, 1, 0.5),
    ),
    (_headings(PRISONERS), ("Deckhand", "Soapdish Pirates", "Marigold Knights")),
)


def template_file() -> HttpResponse:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

    workbook = Workbook()
    workbook.properties.creator = "Glorybrick"
    sheet = workbook.worksheets[0]
    sheet.title = "Moving in"
    rows: list[tuple[Cells, int]] = [((line,), 0) for line in ADVICE]  # with how many cells are headings
    rows.append(((), 0))
    rows += [((fact.label, value), 1) for fact, value in zip(FACTS, OPENING, strict=True)]
    for headings, *examples in TABLES:
        rows += [((), 0), (headings, len(headings)), *((example, 0) for example in examples)]
    for number, (cells, headed) in enumerate(rows, 1):
        for at, value in enumerate(cells):
            cell = sheet.cell(number, at + 1, value)
            cell.alignment = Alignment(horizontal="left")
            if at < headed:
                cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="FFE9A8")
    for letter in "ABCDEFGH":
        sheet.column_dimensions[letter].width = 20 if letter < "E" else 12
    workbook.save(file := BytesIO())
    saved_as = content_disposition_header(True, "moving-in.xlsx")
    return HttpResponse(file.getvalue(), content_type=XLSX, headers={"Content-Disposition": saved_as})
