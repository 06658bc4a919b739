"""Reading an army list, whatever its form. This is plain Python: nothing here knows a campaign.

`posts`, `tables` and `generator` turn a list into lines, and `kinds` guesses what each line is.
`accounts` makes rows of them, with the player's corrections, and `totals` checks their sums.
"""

import re

from factions.lists.accounts import ArmyList, account_for
from factions.lists.decoding import decode, is_workbook
from factions.lists.generator import read_generator
from factions.lists.lines import Written
from factions.lists.tables import read_text
from factions.lists.workbooks import read_workbook
from playbook.refusal import invalid


def read_list(content: bytes) -> ArmyList:
    """Read an army list. The content says what form it has; a file's name is often wrong."""
    written = read_workbook(content) if is_workbook(content, "An army list") else _read_text(content)
    if all(line.names_columns for line in written.lines):
        raise invalid("No units were found in this list. Write each on its own line: 12x Spearman.", "file")
    return account_for(written)


def _read_text(content: bytes) -> Written:
    text, remarks = decode(content)
    if (named := text.find('"squads"')) >= 0 and (start := text.find("{", 0, named)) >= 0:
        # Pasted from a chat, it may have words or a code fence round it. Its lines keep their numbers.
        text = "\n" * text.count("\n", 0, start) + text[start : text.rfind("}") + 1 or None]
    written = read_generator(text) if re.match(r"\s*(?:\{|\[\s*(?:[\[{]|\]\s*$))", text) else read_text(text)
    written.remarks[:0] = remarks
    return written
