"""From a file's bytes to its text."""

import io
import re

import filetype

from factions.lists.lines import MOST_BYTES
from playbook.refusal import Refusal, invalid

# A list is too short to tell many encodings apart: each one added makes these less sure.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = ("cp1252", "cp1250", "cp1251")
RESAVE = "Check the names, or save the list as UTF-8."
OTHER_FORMS = {"pdf": "a PDF", "rtf": "rich text"}
MARKUP = re.compile(rb"<(!doctype|html|\?xml)", re.IGNORECASE)


def is_workbook(content: bytes, what: str) -> bool:
    """If not, it may be text. `what` names it, if it is refused for its size."""
    if len(content) > MOST_BYTES:
        raise Refusal("too-large", f"{what} is at most 2 MB.", field="file")
    kind = getattr(filetype.archive_match(content), "extension", "")
    if form := "a web page or XML" if MARKUP.match(content) else OTHER_FORMS.get(kind):
        raise invalid(f"This is {form}. Save it as xlsx or CSV, or paste its text.", "file")
    return kind == "zip"


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and warnings about its letters."""
    import chardet

    name = chardet.detect(
        content, include_encodings=UNICODE + WINDOWS, max_bytes=len(content) + 1, prefer_superset=False
    )["encoding"]
    if name is None:
        cause = "This is not text, or it is an old Office file or has a password."
        raise invalid(f"{cause} Send CSV, TSV, xlsx, JSON or plain text.", "file")
    text = io.TextIOWrapper(io.BytesIO(content), name, "replace").read()
    remarks = [] if name.lower().startswith(UNICODE) else [f"This file was read as {name}. {RESAVE}"]
    if "\ufffd" in text:
        remarks.append(f"Some letters could not be read, and show as \ufffd. {RESAVE}")
    return text, remarks
