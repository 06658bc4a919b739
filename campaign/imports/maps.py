"""An export's map: the GM's places and background."""

from campaign.imports.faults import fault
from campaign.imports.format import Row
from campaign.imports.photos import prepared_columns
from campaign.imports.source import Source
from campaign.maps.arranging import check_proportions, digest_of
from playbook.refusal import Refusal


def prepare(board: Row, source: Source) -> None:
    """Puts the columns of a stored map in place of its `image`."""
    if board["image"] is None:
        board["image"] = b""
        return
    source.expect_picture(board["image"], "map.image")
    board.update(prepared_columns(board["image"], source, "map.image"))
    try:
        check_proportions(board["width"], board["height"])
    except Refusal as refusal:
        raise fault("map.image", refusal.message.rstrip(".")) from None
    del board["thumbnail"]
    board["digest"] = digest_of(board["image"])
