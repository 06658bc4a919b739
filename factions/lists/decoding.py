"""From a file's bytes to its text."""

import codecs
import re
from contextlib import suppress

from playbook.refusal import invalid

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS), and Windows further east. A tie goes to the first.
LEGACY = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251")
LETTERS = "àáâãäåæçèéêëìíîïñòóôõöøùúûüœąćęłńśźżčďěňřšťůýžőű"
SIGNS = "ß×¼½¾–—‘’“”„«»•…°€£\xa0"
CYRILLIC = "\u0400-\u045f"
ODDITY = re.compile(
    rf"[^\x00-\x7f{LETTERS}{LETTERS.upper()}{SIGNS}{CYRILLIC}]"
    rf"|[a-z][{LETTERS.upper()}]|[A-Za-z][¼½¾°€£•…„“‘«»×](?=[a-z])|[0-9](?![Ü])[^\W0-9A-Za-z_¼½¾]"
    rf"|[{LETTERS}{LETTERS.upper()}](?=[{LETTERS}{LETTERS.upper()}]{{3}})"
    rf"|[A-Za-z][{CYRILLIC}]|[{CYRILLIC}][A-Za-z]"
)
SAMPLE = 50_000
RESAVE = "Check the names, or save the list as UTF-8."


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding had to be guessed."""
    text, remarks = _text(content)
    text = text.rstrip("\x1a\0")
    if re.search(r"[\x00-\x08\x0e-\x1a]", text):
        cause = "This is not text, or it is an old Office file or has a password."
        raise invalid(f"{cause} Send CSV, TSV, xlsx, JSON or plain text.", "file")
    if "Ã" in text:  # UTF-8 that Excel opened as Windows-1252, and saved again
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    if "\ufffd" in text:
        remarks.append(f"Some letters were lost before this list was sent, and show as \ufffd. {RESAVE}")
    return re.sub(r"\r+\n|\r", "\n", re.sub(r"\r{3,}", "\r", text.lstrip("\ufeff"))), remarks


def _text(content: bytes) -> tuple[str, list[str]]:
    stated = next((name for mark, name in MARKS.items() if content.startswith(mark)), "")
    if not stated and content.count(0) > len(content) / 4:
        stated = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    with suppress(UnicodeError):
        return content.decode(stated or "utf-8"), []
    readings = {name: content.decode(name, "replace") for name in LEGACY}
    oddities = {name: len(ODDITY.findall(text[:SAMPLE])) for name, text in readings.items()}
    name = min(LEGACY, key=oddities.__getitem__)
    if name != LEGACY[0]:  # the Mac's small letters are MS-DOS's capitals, and names begin with capitals
        tied = [each for each in LEGACY if oddities[each] == oddities[name]]
        name = min(tied, key=lambda each: len(re.findall(rf"\b[{LETTERS}]", readings[each][:SAMPLE])))
    sure = name == LEGACY[0] and not oddities[name]
    return readings[name], [] if sure else [f"This file is not UTF-8, and was read as {name}. {RESAVE}"]
