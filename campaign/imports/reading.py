"""From a file's bytes to the JSON of an export whose version we know."""

import json
from collections import Counter
from typing import Any

from campaign.exports.json_export import FORMAT, VERSION
from playbook.refusal import invalid

MOST_FIELDS = 100_000  # pydantic keeps an error for each that it does not know


def parse(content: bytes) -> dict[str, Any]:
    found = _decode(content)
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise invalid(f"This is not a Glorybrick export: its “format” is not “{FORMAT}”.", "format")
    version = found.get("version")
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1 or version % 1:
        raise invalid("This export is damaged: its “version” must be a whole number from 1.", "version")
    if version > VERSION:
        message = (
            f"This export is of version {version}, from a newer Glorybrick, and this one reads "
            f"version {VERSION}. Upgrade it to import the file."
        )
        raise invalid(message, "version")
    return found


def _decode(content: bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_each_name_once)
    except UnicodeDecodeError as error:
        raise invalid(f"This is not a JSON export: byte {error.start + 1} is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise invalid("This file is empty.") from None
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut else error.msg.lower().removesuffix(" at")
        place = f"line {error.lineno}, column {error.colno}"
        raise invalid(f"This is not valid JSON: {cause} at {place}.") from None
    except (RecursionError, ValueError):
        raise invalid("This is not an export: it is nested too deep, or a number is far too long.") from None


def _each_name_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MOST_FIELDS:
        raise invalid(f"This is not an export: one object has more than {MOST_FIELDS:,} fields.")
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise invalid(f"This export is damaged: one object has two fields called {name[:80]!r}.")
    return found
