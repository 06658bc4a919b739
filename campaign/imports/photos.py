"""A photo in an export is checked as an upload is."""

import re
import struct

from battles.stories.picture_slots import MOST_PICTURES, SLOTS
from battles.stories.pictures import LONG_SIDE, Prepared, check_size, prepare, thumbnail_of
from campaign.imports.faults import fault, need
from campaign.imports.format import Document, Row
from campaign.imports.holdings import SECTION_OF, Index, need_key, placed
from campaign.imports.source import Source
from factions.pictures import Slot
from playbook.refusal import Refusal

START, END = b"\xff\xd8", b"\xff\xd9"
JFIF = b"\xff\xe0\x00\x10JFIF\x00"
QUANTIZATION, HUFFMAN, FRAME, SCAN = b"\xff\xdb", b"\xff\xc4", b"\xff\xc0", b"\xff\xda"
MARKER = re.compile(b"\xff[^\x00]")


def expect_all(photos: list[Row], source: Source) -> None:
    for number, photo in enumerate(photos):
        source.expect_picture(photo["image"], f"photos.{number}.image")


def check_pictures(document: Document, known: Index) -> None:
    filled = set()
    for place, photo in placed(document, "photos"):
        if "picture" not in photo:
            continue
        slot, key, spot = photo["picture"]["slot"], photo["picture"]["key"], f"{place}.picture"
        among = SECTION_OF[SLOTS[slot][0]]
        need_key(known[among], key, f"{spot}.key", among)
        need(slot != Slot.HERO or known[among][key]["hero"], spot, "only a Hero has a portrait")
        cause = "a photo has only one of a battle, a Battlefield and this"
        need(not (photo["battle"] or photo["battlefield"]), spot, cause)
        need((slot, key) not in filled, spot, "another photo is this picture")
        filled.add((slot, key))
    need(len(filled) <= MOST_PICTURES, "photos", f"a campaign has room for {MOST_PICTURES:,} pictures")


def prepared_columns(image: str, source: Source, place: str) -> Row:
    """The columns of a stored photo, which take the place of its `image`."""
    sent = source.picture(image, place)
    try:
        check_size(len(sent))
        # Compressing a JPEG again is slow, and would blur it a little at every import.
        size = _size_if_clean(sent)
        return vars(Prepared(sent, thumbnail_of(sent), *size) if size else prepare(sent))
    except Refusal as refusal:
        raise fault(place, refusal.message.rstrip(".")) from None


def _size_if_clean(jpeg: bytes) -> tuple[int, int] | None:
    """Its width and height, if it is a colour JPEG, small enough, that holds its pixels and nothing else."""
    if not jpeg.startswith(START + JFIF):
        return None
    at, frames = len(START) + 18, []
    while (marker := jpeg[at : at + 2]) in (QUANTIZATION, HUFFMAN, FRAME):
        if marker == FRAME:
            frames.append(jpeg[at + 5 : at + 10])
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4], "big")
    after = MARKER.search(jpeg, at + 2)
    if marker != SCAN or after is None or jpeg[after.start() :] != END or len(frames) != 1:
        return None
    height, width, colours = struct.unpack(">HHB", frames[0])
    return (width, height) if colours == 3 and max(width, height) <= LONG_SIDE else None
