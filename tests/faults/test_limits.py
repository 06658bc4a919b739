"""Each kind of limit, provoked in a real server that the kernel holds to a little memory and CPU time."""

import json
import struct
import zipfile
import zlib
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.club import RemoteWar, open_club
from tests.support.processes import program

MB = 2**20
MEMORY, CPU_SECONDS = 500 * MB, 30  # for all of these tests together, start-up included
CSRF = "c" * 32
FORM = {"Cookie": f"csrftoken={CSRF}", "Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def war(tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("limits"), "sqlite") as club:
        club.token("gm")
        club.installation.command[:0] = [program("prlimit"), f"--data={MEMORY}", f"--cpu={CPU_SECONDS}"]
        club.start_site()
        raid = {"type": "declare-offensive", "faction": "lions", "kind": "raid", "battlefield": "moor"}
        yield RemoteWar(club, raid)


@pytest.fixture
def send(war):
    """Posts bytes, JSON or one file to the API. Afterwards the site must answer, and be as it was."""

    def send(path, body=None, **files):
        kind = "application/json"
        for field, (name, content) in files.items():
            body = encode_multipart(BOUNDARY, {field: SimpleUploadedFile(name, content)})
            kind = MULTIPART_CONTENT
        status, _, answer = war.club.site_process.fetch(
            "/api/v1/" + path.replace("~/", war.path),
            body if isinstance(body, bytes) else json.dumps(body).encode(),
            {"Authorization": f"Token {war.club.token('gm')}", "Content-Type": kind},
        )
        return status, json.loads(answer)

    before = war.state
    yield send
    assert war.state == before


def refused(answer, status, words):
    assert answer[0] == status and words in answer[1]["message"], answer


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [("~/commands/recruit/", 2), ("~/battles/battle-1/photos/", 100), ("campaigns/import/", 150)],
)
def test_a_vast_body_is_refused_before_it_is_sent(war, path, megabytes):
    link = HTTPConnection("127.0.0.1", war.club.site_process.port, timeout=60)
    headers = {"Content-Length": str(10**12), "Content-Type": "application/json"}
    link.request("POST", "/api/v1/" + path.replace("~/", war.path), headers=headers)
    with link.getresponse() as answer:
        refused((answer.status, json.load(answer)), 413, f"{megabytes}.0 MB")
    link.close()


def test_a_stranger_cannot_fill_memory_with_fields_where_files_are_allowed(war):
    assert war.club.site_process.fetch("/import/", b"a=" + b"%41" * MB, FORM)[0] == 413
    assert war.club.site_process.fetch("/accounts/login/", b"a&" * 500_000, FORM)[0] == 400


@pytest.mark.parametrize("depth", [21, 900, 1_000_000])
def test_deep_json(send, depth):
    refused(send("~/commands/recruit/", b"[" * depth + b"]" * depth), 400, "20 levels")


def test_long_numbers_and_long_lists(send):
    refused(send("~/commands/recruit/", b'{"count": ' + b"9" * MB + b"}"), 400, "not valid JSON")
    refused(send("~/commands/batch/", {"commands": [{}] * 400_000}), 400, "200")
    refused(send("~/commands/recruit-list/", {"faction": "lions", "units": [{}] * 400_000}), 400, "2,000")
    refused(send("~/commands/muster/", {"faction": "lions", "units": ["a"] * 300_000}), 400, "20,000")
    names = dict.fromkeys(range(100_000), 0)
    refused(send("~/commands/report-result/", {"faction": "lions", "prisoners": names}), 400, "20,000")


def blank_png(side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((side // 8 + 1) * side), 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


@pytest.mark.parametrize("side", [9_000, 16_000])
def test_a_picture_that_unpacks_large(send, side):
    refused(send("~/battles/battle-1/photos/", photos=("a.png", blank_png(side))), 400, "80 megapixels")


def test_a_workbook_that_unpacks_large_and_a_list_that_goes_on(send):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", bytes(20 * MB))
    refused(send("~/rosters/preview/", file=("a.xlsx", packed.getvalue())), 413, "unpacks")
    assert send("~/rosters/preview/", file=("a.csv", b"name,count\n" + b"a,1\n" * 400_000))[0] == 413


def test_an_import_that_unpacks_large(send):
    refused(send("campaigns/import/", b"[" + b"[[]]," * 7_000_000 + b"0]"), 413, "names and values")
    refused(send("campaigns/import/", b"[" * 3 * MB), 400, "too deep")


def test_markdown_that_unpacks_large_stays_small(send):
    story = {"version": ""}
    for text in (
        ("|a" * 260 + "\n" + "|-" * 260 + "\n" + "a\n" * 260 + "\n") * 12,
        "[a]: http://localhost/" + "é" * 9_000 + "\n\n" + "[a] " * 2_700,
        ">" * 20_000,
        "*a " * 3_300 + "a* " * 3_300,
    ):
        status, story = send("~/battles/battle-1/stories/", {"text": text, "version": story["version"]})
        assert status == 200 and len(story["html"]) < 100_000, story


def test_odds_and_armies(send):
    assert send("odds/bow/opposed/", {"attack": 40, "resist": 40})[0] == 200
    refused(send("odds/bow/opposed/", {"attack": 10**9, "resist": 1}), 400, "40")
    refused(send("armies/check/", {"game": "bow", "name": "Horde", "lines": [{}] * 400_000}), 400, "60")


def test_guessing_a_password_is_stopped(war):
    guess = urlencode({"username": "gm", "password": "guess", "csrfmiddlewaretoken": CSRF}).encode()
    statuses = [war.club.site_process.fetch("/accounts/login/", guess, FORM)[0] for _ in range(9)]
    assert statuses == [200] * 7 + [429] * 2
