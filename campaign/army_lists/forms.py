"""The preview's form. It carries the list as it was written, and the player's corrections beside it."""

from django.core import signing
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from factions.lists.accounts import ArmyList, account_for
from factions.lists.lines import Kind, Line, Written, tidy
from factions.lists.rows import CELLS
from playbook.refusal import invalid

KINDS = {
    Kind.UNIT: "Unit",
    Kind.DETAIL: "Detail",
    Kind.HEADING: "Heading",
    Kind.TOTAL: "Total",
    Kind.UNREAD: "Leave out",
}
BY_VALUE = {kind.value: kind for kind in Kind}
WRITTEN = TypeAdapter(Written)
SALT = "army-list"


def sealed(written: Written) -> str:
    """Signed, so that what comes back is within the limits that reading it checked."""
    return signing.dumps(
        WRITTEN.dump_python(written, mode="json", exclude_defaults=True), salt=SALT, compress=True
    )


def corrected_list(posted: QueryDict) -> ArmyList:
    try:
        written = WRITTEN.validate_python(signing.loads(posted.get("written", ""), salt=SALT))
    except (signing.BadSignature, ValidationError):
        raise invalid("Part of this list was lost on its way. Send it again.") from None
    if any(posted.get(f"{cell}-{len(written.lines)}", "").strip() for cell in CELLS):
        written.lines.append(Line("One more", ""))
    places = range(len(written.lines))
    kinds = {at: kind for at in places if (kind := BY_VALUE.get(posted.get(f"kind-{at}", "")))}
    drawn = account_for(written, kinds)
    cells = {at: _typed(posted, at, drawn) for at in places if f"name-{at}" in posted}
    # A tap is a button that sends the form, so what is bought is always what the page last showed.
    place, _, choice = posted.get("tap", "").partition(" ")
    if (at := next((at for at in places if str(at) == place), None)) is not None:
        if choice in BY_VALUE:
            kinds[at] = BY_VALUE[choice]
        for doubt in drawn.readings[at].doubts:
            cells[at] = cells.get(at, {}) | doubt.answers.get(choice, {})
    return account_for(written, kinds, cells)


def _typed(posted: QueryDict, at: int, drawn: ArmyList) -> dict[str, str]:
    """The cells that differ from our reading, or that the player has settled before."""
    row, settled = drawn.readings[at].row, posted.get(f"typed-{at}", "").split()
    cells = {cell: tidy(posted.get(f"{cell}-{at}", "")) for cell in CELLS}
    return {
        cell: text for cell, text in cells.items() if cell in settled or (row and text != row.cells[cell])
    }
