"""A photo in an export is checked as an upload is."""

import re

from battles.stories.pictures import Prepared, prepare
from campaign.imports.faults import fault
from campaign.imports.format import Row
from campaign.imports.source import Source
from playbook.refusal import Refusal

START, END = b"\xff\xd8", b"\xff\xd9"
JFIF = b"\xff\xe0\x00\x10JFIF\x00"
QUANTIZATION, HUFFMAN, FRAME, SCAN = b"\xff\xdb", b"\xff\xc4", b"\xff\xc0", b"\xff\xda"
MARKER = re.compile(b"\xff[^\x00]")


def expect_all(photos: list[Row], source: Source) -> None:
    for number, photo in enumerate(photos):
        source.expect_picture(photo["image"], f"photos.{number}.image")


def prepared_columns(image: str, source: Source, place: str) -> Row:
    """The columns of a stored photo, which take the place of its `image`."""
    sent = source.picture(image, place)
    try:
        prepared = prepare(sent)
    except Refusal as refusal:
        raise fault(place, refusal.message.rstrip(".")) from None
    # Compressing a JPEG again would blur it a little at every import.
    return {**vars(prepared), "image": sent if _is_clean(sent, prepared) else prepared.image}


def _is_clean(jpeg: bytes, prepared: Prepared) -> bool:
    """Whether it is a colour JPEG of the right size that holds its pixels and nothing else."""
    if not jpeg.startswith(START + JFIF):
        return False
    frame = prepared.height.to_bytes(2, "big") + prepared.width.to_bytes(2, "big") + b"\3"
    at = len(START) + 18
    while (marker := jpeg[at : at + 2]) in (QUANTIZATION, HUFFMAN, FRAME):
        if marker == FRAME and jpeg[at + 5 : at + 10] != frame:
            return False
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4], "big")
    after = MARKER.search(jpeg, at + 2)
    return marker == SCAN and after is not None and jpeg[after.start() :] == END
