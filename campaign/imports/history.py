"""The entries in their order, and what the stories, photos and rolls belong to."""

import re
from collections import Counter, defaultdict
from decimal import Decimal
from functools import cache
from typing import Any

from django.db.models import DecimalField
from pydantic import TypeAdapter

from campaign.exports.json_export import SUBJECTS
from campaign.imports.faults import need, validated
from campaign.imports.format import Document, Row, bricks, column, inches, key, sentences
from campaign.imports.holdings import SECTION_OF, Index, need_key, placed
from campaign.imports.values import list_of, one_of, record, spelt
from ledger.mentions import DEEDS, SAGA
from ledger.snapshots import game_models

# The types of `before` and `after`, by kind of subject and figure.
Figures = dict[tuple[str, str], tuple[TypeAdapter[Any], TypeAdapter[Any]]]
DEED = record({"text": sentences, "battle": spelt(r"(battle-[0-9]{1,9})?", "a battle's key, or blank")})
STEP = record({"type": key, "text": sentences})


def check(document: Document, known: Index) -> None:
    entries, figures = document["entries"], _figures()
    cause = f"this must be the number of entries, {len(entries)}"
    need(document["campaign"]["revision"] == len(entries), "campaign.revision", cause)
    for revision, (place, entry) in enumerate(placed(document, "entries"), 1):
        need(entry["revision"] == revision, f"{place}.revision", f"this must be {revision}")
        for name in ("cause", "restores", "takes_back"):
            need((entry.get(name) or 0) < revision, f"{place}.{name}", "this must be an earlier revision")
        undoes = entry["restores"] is not None
        need(undoes == (entry["type"] == "undo"), f"{place}.restores", "an undo has this, and no other entry")
        takes_back = entry.get("takes_back") is not None
        cause = "a take-back has this, and no other entry"
        need(takes_back == (entry["type"] == "take-back"), f"{place}.takes_back", cause)
        for spot, mention in placed(entry, "mentions", place):
            _check_mention(mention, figures, spot)
    _check_statements(document)
    for section in ("stories", "photos"):
        for place, row in placed(document, section):
            for link, model in SUBJECTS.items():
                among = SECTION_OF[model]
                need_key(known[among], row.get(link), f"{place}.{link}", among)
    for place, photo in placed(document, "photos"):
        cause = "a photo is of a battle or a Battlefield, not of both"
        need(not (photo["battle"] and photo["battlefield"]), place, cause)
    _check_rolls(document, known)


def _check_rolls(document: Document, known: Index) -> None:
    counted = Counter[str]()
    for place, roll in placed(document, "rolls"):
        need_key(known["battles"], roll["battle"], f"{place}.battle", "battles")
        counted[roll["battle"]] += 1
        number = counted[roll["battle"]]
        need(roll["number"] == number, f"{place}.number", f"this must be {number}, or a roll is missing")
        fair = all(1 <= abs(face) <= sides for sides, face in roll["faces"])
        need(fair, f"{place}.faces", "a die has no such face")


@cache
def _figures() -> Figures:
    found: Figures = {("hero", SAGA): (TypeAdapter(one_of([None])), TypeAdapter(list_of(DEED)))}
    found["round", DEEDS] = (TypeAdapter(one_of([None])), TypeAdapter(list_of(STEP)))
    for kind, model in game_models().items():
        for name in model.STATEMENT_COLUMNS:
            decimal = isinstance(model._meta.get_field(name), DecimalField)
            held = key if name.endswith("_id") else inches if decimal else column(model, name)
            found[kind, name.removesuffix("_id")] = (TypeAdapter(held | None),) * 2
        for name in model.STATEMENT_COUNTS:
            found[kind, name] = (TypeAdapter(bricks | None),) * 2
    return found


def _check_mention(mention: Row, figures: Figures, place: str) -> None:
    if mention.keys() == {"kind", "key"}:
        return
    figure = (mention["kind"], mention.get("figure", ""))
    need(figure in figures, f"{place}.figure", "this is no figure of that kind of subject")
    if mention["kind"] == "round":
        need(re.fullmatch("[0-9]{1,9}", mention["key"]), f"{place}.key", "this must be a round's number")
    for name, adapter in zip(("before", "after"), figures[figure], strict=True):
        need(name in mention, f"{place}.{name}", "this is missing")
        mention[name] = validated(adapter, mention[name], f"{place}.{name}")


def _check_statements(document: Document) -> None:
    """Check that each figure is the sum of the entries that moved it."""
    sums: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for entry in document["entries"]:
        for each in entry["mentions"]:
            if each["kind"] == "faction" and "figure" in each:
                change = Decimal(each["after"] or 0) - Decimal(each["before"] or 0)
                sums[each["key"]][each["figure"]] += change
    for place, faction in placed(document, "factions"):
        for figure, total in sums[faction["key"]].items():
            need(faction.get(figure) == total, f"{place}.{figure}", f"the entries add up to {total}")
        for name in (counter["key"] for counter in document["campaign"].get("counters", ())):
            total = sums[f"{faction['key']}:{name}"]["counters"]
            held = faction.get("counters", {}).get(name, 0)
            need(held == total, f"{place}.counters.{name}", f"the entries add up to {total}")
