"""An imported photo that is already clean is not prepared again, but it is still not trusted."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from battles.stories.pictures import prepare
from campaign.imports import photos
from campaign.imports.source import Source
from playbook.refusal import Refusal
from tests.battles.stories.test_photos import is_near, saved

CLEAN = prepare(saved(Image.new("RGB", (1400, 700), "blue"), "PNG")).image


def stored(jpeg):
    return photos.prepared_columns(b64encode(jpeg).decode(), Source(BytesIO(b"{}"), False), "photos.0.image")


def test_a_clean_photo_keeps_its_bytes_and_only_gains_a_thumbnail(monkeypatch):
    monkeypatch.delattr(photos, "prepare")
    columns = stored(CLEAN)
    small = Image.open(BytesIO(columns["thumbnail"]))
    assert (columns["image"], columns["width"], columns["height"]) == (CLEAN, 1400, 700)
    assert small.size == (640, 320) and is_near(small, (600, 300), (0, 0, 255))


def test_a_plain_jpeg_that_is_too_large_is_shrunk():
    assert stored(saved(Image.new("RGB", (4096, 8)), "JPEG"))["width"] == 2048


@pytest.mark.parametrize("marker", [photos.QUANTIZATION, photos.HUFFMAN, photos.FRAME])
def test_a_photo_that_only_looks_clean_is_refused(marker):
    at = CLEAN.index(marker) + 4
    with pytest.raises(Refusal, match=r"photos\.0\.image"):
        stored(CLEAN[:at] + b"\x7f" + CLEAN[at + 1 :])
