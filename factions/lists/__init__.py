"""Reading an army list, whatever its form. This is plain Python: nothing here knows a campaign."""

import re

import filetype

from factions.lists.decoding import decode
from factions.lists.generator import read_generator
from factions.lists.posts import read_post
from factions.lists.rows import MOST_BYTES, MOST_LINES, ArmyList, too_many_rows
from factions.lists.tables import read_separated
from factions.lists.workbooks import read_workbook
from playbook.refusal import Refusal, invalid

OTHER_FORMS = {"pdf": "a PDF", "rtf": "rich text"}
MARKUP = re.compile(rb"<(!doctype|html|\?xml)", re.IGNORECASE)


def read_list(content: bytes) -> ArmyList:
    """The content says what form it has; a file's name is often wrong."""
    if len(content) > MOST_BYTES:
        raise Refusal("too-large", "An army list is at most 2 MB.", field="file")
    kind = getattr(filetype.archive_match(content), "extension", "")
    if form := "a web page or XML" if MARKUP.match(content) else OTHER_FORMS.get(kind):
        raise invalid(f"This is {form}. Save the list as xlsx or CSV, or paste its text.", "file")
    army = read_workbook(content) if kind == "zip" else _read_text(content)
    if not army.rows:
        raise invalid("No units were found in this list. Write each on its own line: 12x Spearman.", "file")
    return army


def _read_text(content: bytes) -> ArmyList:
    text, remarks = decode(content)
    if (named := text.find('"squads"')) >= 0 and (start := text.find("{", 0, named)) >= 0:
        # Pasted from a chat, it may have words or a code fence round it. Its lines keep their numbers.
        text = "\n" * text.count("\n", 0, start) + text[start : text.rfind("}") + 1 or None]
    if re.match(r"\s*(?:\{|\[\s*[\[{\]])", text):
        army = read_generator(text)
    else:
        # A spreadsheet may write thousands of empty rows after the last unit.
        text = text.rstrip(" \t\n,;|") if text.count("\n") > MOST_LINES else text
        if text.count("\n") > MOST_LINES:
            raise too_many_rows()
        army = read_separated(text) or read_post(text)
    army.remarks[:0] = remarks
    return army
