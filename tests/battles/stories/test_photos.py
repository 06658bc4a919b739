from io import BytesIO

import pytest
from PIL import Image, ImageCms
from pillow_heif import register_heif_opener

from battles.stories import pictures
from battles.stories.pictures import prepare
from playbook.refusal import Refusal

register_heif_opener()


def saved(picture, format, **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def is_near(picture, place, colour):
    return all(abs(got - wanted) < 12 for got, wanted in zip(picture.getpixel(place), colour, strict=True))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_phone_photo_comes_out_upright_and_says_nothing_of_where_it_was_taken(format):
    picture = Image.new("RGB", (128, 64), "blue")
    picture.paste("red", (0, 0, 64, 64))
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x8825] = {1: "N", 2: (59.0, 20.0, 0.0), 18: "Secret Street"}
    xmp = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><GPSLatitude>Secret Street</GPSLatitude></x:xmpmeta>'
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = saved(picture, format, exif=exif.tobytes(), xmp=xmp, comment=b"Secret Street", icc_profile=profile)
    assert b"Secret Street" in sent
    prepared = prepare(sent)
    assert (prepared.width, prepared.height) == (64, 128)
    for jpeg in (prepared.image, prepared.thumbnail):
        shown = Image.open(BytesIO(jpeg))
        assert b"Secret" not in jpeg
        assert [segment for segment, _ in shown.applist] == ["APP0"]
        assert is_near(shown, (32, 10), (255, 0, 0))


@pytest.mark.parametrize(
    ("mode", "colour", "format", "options", "wanted"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", {}, (255, 255, 255)),
        ("LA", (0, 128), "PNG", {}, (127, 127, 127)),
        ("P", 0, "GIF", {"transparency": 0}, (255, 255, 255)),
        ("CMYK", (255, 0, 0, 0), "JPEG", {}, (0, 255, 255)),
        ("I;16", 32768, "PNG", {}, (127, 127, 127)),
        ("1", 1, "PNG", {}, (255, 255, 255)),
        ("RGB", "red", "JPEG", {"icc_profile": b"junk", "exif": b"Exif\0\0junk"}, (255, 0, 0)),
    ],
)
def test_every_kind_of_pixel_keeps_its_look(mode, colour, format, options, wanted):
    prepared = prepare(saved(Image.new(mode, (16, 16), colour), format, **options))
    assert is_near(Image.open(BytesIO(prepared.image)), (8, 8), wanted)


@pytest.mark.parametrize("format", ["PNG", "GIF"])
def test_a_large_picture_is_shrunk_whole_and_without_seams(format):
    picture = Image.new("RGBA", (6145, 901), "blue")
    picture.paste((0, 0, 0, 0), (3000, 0, 6145, 400))
    shown = Image.open(BytesIO(prepare(saved(picture, format)).image))
    assert shown.size == (2048, 300)
    assert all(is_near(shown, (x, y), (0, 0, 255)) for x in range(2048) for y in (255, 256, 299))
    assert is_near(shown, (2047, 0), (255, 255, 255))


def test_a_phones_108_megapixels_are_resized():
    prepared = prepare(saved(Image.new("L", (12000, 9000)), "JPEG"))
    assert Image.open(BytesIO(prepared.image)).size == (prepared.width, prepared.height) == (2048, 1536)
    assert Image.open(BytesIO(prepared.thumbnail)).width == 640


def test_what_is_no_photo_or_too_much_of_one_is_refused():
    noise = saved(Image.effect_noise((200, 200), 50), "JPEG")
    for sent, cause in [
        (b"", "not a JPEG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (saved(Image.new("RGB", (4, 4)), "TIFF"), "not a JPEG"),
        (noise[:2000], "cut short"),
        (bytes(40_000_001), "40 MB"),
        # Only its header, which shows that it is refused before it is decoded.
        (saved(Image.new("1", (9000, 9000)), "PNG")[:100], "80 megapixels"),
        (saved(Image.new("1", (1, 70_000)), "PNG"), "65,535 pixels to a side"),
    ]:
        with pytest.raises(Refusal, match=cause):
            prepare(sent)


@pytest.mark.parametrize(
    ("kind", "format", "options"),
    [
        ("WebP", "WEBP", {}),
        ("AVIF", "AVIF", {}),
        ("HEIC", "HEIF", {}),
        ("progressive JPEG", "JPEG", {"progressive": True}),
    ],
)
def test_each_decoder_has_a_limit_of_its_own(monkeypatch, kind, format, options):
    monkeypatch.setitem(pictures.MAX_MEGAPIXELS, kind, 0.004)
    picture = Image.new("RGB", (64, 64))
    assert prepare(saved(picture, "JPEG")).width == 64
    with pytest.raises(Refusal, match=f"0.004 megapixels in {kind}"):
        prepare(saved(picture, format, **options))


@pytest.mark.parametrize(("side", "alone"), [(50, False), (51, True)])
def test_a_large_picture_is_decoded_alone(monkeypatch, side, alone):
    monkeypatch.setitem(pictures.MAX_MEGAPIXELS, "PNG", 0.01)
    plain, room = pictures._plain, []

    def decode(*arguments):
        room.append(pictures._DECODING.acquire(blocking=False))
        if room[0]:
            pictures._DECODING.release()
        return plain(*arguments)

    monkeypatch.setattr(pictures, "_plain", decode)
    prepare(saved(Image.new("RGB", (side, side)), "PNG"))
    assert room == [not alone]
