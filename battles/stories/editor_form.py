"""The editor's form: what was typed in it, merged with what is stored.

Each panel has a key, and sends `order`, `text.KEY`, `was.KEY` and perhaps `remove.KEY`. `was.KEY` is the text
that it was drawn with, and after that any which the page has sent without hearing back. The whole page is not
drawn again to merge it, as other forms are, since a draft is sent after every few words.
"""

import hashlib
import re
from dataclasses import dataclass

from django.http import QueryDict

from battles.models import Panel
from playbook.refusal import Refusal, invalid

KEY = re.compile(r"[a-z0-9]{1,24}")
STALE = "Some of this was changed elsewhere while you were writing. Compare the two below, and save again."


@dataclass
class Row:
    """A panel as the form has it."""

    panel: Panel
    stored: str
    removed: bool = False
    is_unseen: bool = False  # its writer has not seen what is stored
    clashes: bool = False  # and would change it

    @property
    def is_kept(self) -> bool:
        return not self.removed and bool(self.panel.text or self.panel.photo_id)


def merged(stored: list[Panel], posted: QueryDict) -> list[Row]:
    """Every panel, in its new order, with its new text. One that the form does not name stays as it is."""
    rows = {panel.key: Row(panel, panel.text) for panel in stored}
    known = list(rows)
    sent = [key for key in dict.fromkeys(posted.getlist("order")) if KEY.fullmatch(key)]
    for key in sent:
        row = rows.get(key) or Row(Panel(key=key), "")
        _merge_text(row, posted)
        if row.panel.text:
            rows[key] = row
    order = _arranged(known, [key for key in sent if key in rows], posted.get("was", "").split())
    way, _, key = posted.get("move", "").partition(".")
    if key in rows:
        place = order.index(key)
        order.insert(max(place + (-1 if way == "up" else 1), 0), order.pop(place))
    return [rows[key] for key in order]


def _merge_text(row: Row, posted: QueryDict) -> None:
    key, stored = row.panel.key, tidy(row.stored)
    was = [tidy(text) for text in posted.getlist(f"was.{key}")] or [""]
    typed = tidy(posted.get(f"text.{key}", was[0]))
    row.removed = f"remove.{key}" in posted
    seen = stored in (*was, typed)
    row.is_unseen = not seen
    if typed != stored and (seen or typed != was[0]):
        row.panel.text, row.clashes = typed, not seen
    if row.removed and row.panel.pk and not seen:
        row.removed, row.clashes = False, True


def _arranged(stored: list[str], sent: list[str], was: list[str]) -> list[str]:
    """Whoever moved nothing does not take back another's moves. A new panel goes before the one that it was above."""
    old = set(was or stored) & set(sent) & set(stored)  # the script sends no `was` when it is not sure
    now = [key for key in sent if key in old]
    if not was or now != [key for key in was if key in old]:
        moved = iter(now)
        stored = [next(moved) if key in old else key for key in stored]
    above: dict[str | None, list[str]] = {}
    waiting: list[str] = []
    for key in sent:
        if key in old:
            above[key], waiting = waiting, []
        else:
            waiting.append(key)
    new = set(sent) - old
    return [each for key in stored if key not in new for each in (*above.get(key, ()), key)] + waiting


def checked(rows: list[Row]) -> list[Panel]:
    """The panels to store, or a refusal."""
    if any(row.clashes for row in rows):
        raise Refusal("stale", STALE)
    if any("\0" in row.panel.text for row in rows):
        raise invalid("A story cannot contain a NUL character.")
    return [row.panel for row in rows if row.is_kept]


def blank_row(rows: list[Row]) -> Row:
    """The box for more words. Drawn twice, it has the same key, so the same form is the same panel."""
    keys = " ".join(sorted(row.panel.key for row in rows))
    return Row(Panel(key=hashlib.sha256(keys.encode()).hexdigest()[:12]), "")


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
