"""The zip export, and its import."""

import json
import random
import re
import sqlite3
import subprocess
import tracemalloc
from datetime import UTC, datetime, timedelta
from functools import partial
from io import BytesIO
from threading import Event
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from battles.models import Photo
from battles.stories.pictures import prepare
from campaign.exports import formats
from campaign.imports import archives, import_campaign, progress, storing
from campaign.imports.uploads import import_upload
from campaign.models import CampaignMap, GameNight, Import
from campaign.timetable import setting
from ledger import work
from ledger.models import Campaign
from playbook.refusal import Refusal
from tests.campaign.imports.test_import import (
    VERSION_1,
    add_photo,
    but_for_the_import,
    export,
    imported,
    picture,
    stored,
)
from tests.support.war import border_war

NIGHT = {
    "name": "Finale",
    "place": "The hall",
    "starts_at": datetime(2031, 3, 14, 19, tzinfo=UTC),
    "hours": 4,
}
DEADLINES = {"muster": {"hours": 48}, "declare": {"weekday": "friday", "time": "18:30"}}


def illustrate(war):
    war.assault("lions", "ash-hold", ["leona"])
    add_photo(war, battle=war.battle(), caption="The charge", approved=True)
    add_photo(war, battlefield=war.battlefield("lion-keep"))
    board = prepare(picture())
    CampaignMap.objects.create(
        campaign=war.campaign, image=board.image, width=board.width, height=board.height
    )
    return war


@pytest.fixture
def club(war):
    return illustrate(war)


def pieces(war, user=None):
    return formats.export(war.books_for(user or war.gm), "zip").pieces


def zipped(war, user=None):
    return b"".join(pieces(war, user))


def unpacked(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files, method=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def check_same(war, content):
    again = but_for_the_import(export(imported(content)))
    again["campaign"]["slug"] = war.slug
    assert again == json.loads(export(war))


def test_a_zip_holds_pictures_as_files_and_comes_back_the_same(club):
    files = unpacked(content := zipped(club))
    assert list(files) == ["photos/0001.jpg", "photos/0002.jpg", "map.jpg", "campaign.json"]
    assert files["photos/0001.jpg"] == bytes(Photo.objects.earliest("pk").image)
    check_same(club, content)
    assert "photos/0002.jpg" not in unpacked(zipped(club, club.member("fan", "spectator")))


@pytest.mark.parametrize("folder", ["", "border-war/", "Downloads/Åsa’s war (1)/", "border-war\\"])
def test_a_zip_that_was_unpacked_and_zipped_again_reads_the_same(club, folder):
    files, slash = {}, folder[-1:] or "/"
    for name, data in reversed(unpacked(zipped(club)).items()):
        files[folder + name.replace("/", slash)] = data
        files[f"__MACOSX/{folder}{name}"] = files[f"__MACOSX/{folder}._{name}"] = b"\0\5\26\7"
    check_same(club, packed({f"{folder}photos/": b"", f"{folder}.DS_Store": b"\0", **files}))


def test_game_nights_come_along_and_deadlines_come_paused(war, monkeypatch):
    GameNight.objects.create(campaign=war.campaign, **NIGHT)
    given = {"time_zone": "Pacific/Auckland", "reminder_hours": 5, **DEADLINES}
    setting.set_deadlines(war.books_for(war.gm), given)
    copy = imported(zipped(war))
    campaign = copy.campaign
    assert list(campaign.nights.values(*NIGHT)) == [NIGHT]
    assert (campaign.time_zone, campaign.reminder_hours, campaign.deadlines) == (
        "Pacific/Auckland",
        5,
        DEADLINES,
    )
    assert campaign.paused_at
    assert set(campaign.clocks.values_list("stage", "wake_at")) == {("declare", None)}
    setting.pause(copy.books_for(copy.gm), {"paused": False})
    assert not campaign.clocks.filter(wake_at=None)


def test_a_photo_that_is_deleted_or_added_during_an_export_leaves_it_whole(club):
    rest = pieces(club)
    first = next(rest)
    Photo.objects.latest("pk").delete()
    add_photo(club, battle=club.battle(), caption="Too late")
    copy = imported(first + b"".join(rest))
    assert [photo.caption for photo in copy.campaign.photos.all()] == ["The charge"]


def test_a_bad_zip_is_refused_with_its_cause_and_leaves_nothing(club):
    GameNight.objects.create(campaign=club.campaign, **NIGHT)
    files, before = unpacked(good := zipped(club)), stored()

    def edited(old, new):
        assert old in files["campaign.json"]
        return packed(files | {"campaign.json": files["campaign.json"].replace(old, new)})

    locked = bytearray(good)
    locked[good.rindex(b"PK\1\2") + 8] |= 1
    workbook = b"".join(formats.export(club.books_for(club.gm), "xlsx").pieces)
    for content, cause in [
        (good[:-200], "cut short"),
        (good[:300] + b"rot" + good[303:], "photos/0001.jpg cannot be unpacked"),
        (bytes(locked), "password"),
        (workbook, "no campaign.json"),
        (packed(files, ZIP_BZIP2), "Deflate"),
        (packed(files | {"old/campaign.json": b"{}"}), "one campaign at a time"),
        (packed(files | {"photos/0002.jpg": b"words"}), "photos.1.image: This file is not a JPEG"),
        (packed(files | {"map.jpg": b"words"}), "map.image: This file is not a JPEG"),
        (files["campaign.json"], "photos.0.image: this names a file, so import the whole zip"),
        (edited(b"photos/0002", b"../0002"), "photos.1.image: the zip has no file '../0002.jpg'"),
        (edited(b"photos/0002", b"photos/0001"), "photos.1.image: another picture has this file"),
        (edited(b'"hours": 4', b'"hours": 0'), "timetable.nights.0.hours: this must be a whole number"),
        (
            edited(b'"reminder_hours"', b'"time_zone": "Mars", "reminder_hours"'),
            "timetable.deadlines.time_zone",
        ),
    ]:
        with pytest.raises(Refusal) as caught:
            import_campaign(club.gm, content)
        assert cause in caught.value.message
        assert (caught.value.code, stored(), GameNight.objects.count()) == ("invalid", before, 1)


@pytest.mark.slow
def test_a_zip_with_any_byte_changed_is_refused_or_read(club):
    good, dice, refused = zipped(club), random.Random(1), 0
    for _ in range(60):
        content = bytearray(good)
        content[-dice.randint(1, 270)] = dice.randrange(256)  # in the list of members
        try:
            archive = archives.Archive(BytesIO(content))
            assert all(archive.read(name) in unpacked(good).values() for name in archive.members)
        except Refusal:
            refused += 1
    assert 10 < refused < 60


def test_a_zip_past_a_limit_is_refused_before_anything_is_unpacked(club, settings, monkeypatch):
    files = unpacked(zipped(club))
    settings.ZIP_IMPORT_LIMIT, settings.IMPORT_LIMIT = 2**22, 2**20
    monkeypatch.setattr(archives, "LONGEST_LIST", 1000)
    bombs = [
        (packed(files | {"photos/0001.jpg": bytes(2**23)}), "unpacks to more than"),
        (packed(files | {"campaign.json": b" " * 2**21}), "JSON is larger than 1 MB"),
        (packed(files | dict.fromkeys(map(str, range(50)), b"")), "far more files"),
    ]
    monkeypatch.setattr(ZipFile, "open", None)
    for content, cause in bombs:
        with pytest.raises(Refusal, match=cause) as caught:
            import_upload(club.gm, BytesIO(content))
        assert caught.value.status == 413
    with pytest.raises(Refusal, match="unpacks to more than"):
        import_campaign(club.gm, bombs[0][0])


@pytest.mark.slow
def test_memory_does_not_grow_with_the_photos(war, tmp_path):
    Image.effect_noise((700, 700), 60).convert("RGB").save(saved := BytesIO(), "JPEG")
    photo, keep, peaks = prepare(saved.getvalue()), war.battlefield("lion-keep"), []
    for more in (1, 1, 12):
        for _ in range(more):
            Photo.objects.create(campaign=war.campaign, battlefield=keep, **vars(photo))
        tracemalloc.start()
        with (tmp_path / "war.zip").open("w+b") as file:
            file.writelines(pieces(war))
            import_campaign(war.gm, file)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 4 * len(photo.image)


def test_other_campaigns_play_on_between_an_imports_steps(transactional_db):
    war, seen = illustrate(border_war()), []
    content = zipped(war)

    def meanwhile(percent):
        assert not connection.in_atomic_block
        if connection.vendor == "sqlite":
            other = sqlite3.connect(connection.settings_dict["NAME"], timeout=0)
            other.execute("BEGIN IMMEDIATE")
            other.close()
        war.do("ruling", faction="lions", reason="Meanwhile", glory=1)
        shown = war.client().get("/import/progress/").json()
        assert shown["percent"] == percent
        seen.append((shown["state"], war.client().get("/c/border-war-2/").status_code))

    assert not import_campaign(war.gm, content, report=meanwhile).archived
    assert seen == [("running", 404)] * (len(seen) - 1) + [("done", 200)]
    assert len(seen) > 5


@pytest.mark.parametrize("wakes", [False, True])
def test_an_import_that_died_or_slept_is_cleared_away(club, monkeypatch, wakes):
    content, before = zipped(club), stored()

    def stop(percent):
        if Photo.objects.count() == 3:
            work.sweep()
            assert Campaign.objects.count() == 2
            Import.objects.update(moved_at=timezone.now() - timedelta(minutes=6))
            while Campaign.objects.count() == 2:
                work.sweep()
            assert stored() == before
            if not wakes:
                raise KeyboardInterrupt

    with pytest.raises(Refusal if wakes else KeyboardInterrupt):
        import_campaign(club.gm, content, report=stop)
    assert (stored(), Import.objects.get().message) == (before, progress.INTERRUPTED)


def test_the_api_and_the_page_give_and_take_a_zip(club):
    client = club.client()
    answer = client.get("/api/v1/campaigns/border-war/export/?as=zip")
    assert (answer["Content-Type"], "border-war.zip" in answer["Content-Disposition"]) == (
        "application/zip",
        True,
    )
    content = answer.getvalue()
    answer = client.post("/api/v1/campaigns/import/", content, "application/zip")
    assert (answer.status_code, answer.json()["slug"]) == (201, "border-war-2")
    assert client.post("/import/", {"file": SimpleUploadedFile("war.zip", content)}).url == "/c/border-war-3/"
    assert club.client(club.member("ann")).get("/import/progress/").json() == {}
    for kind, limit in (("zip", "5.0 GB"), ("json", "150.0 MB")):
        vast = client.post(
            "/api/v1/campaigns/import/", b"x", f"application/{kind}", CONTENT_LENGTH=str(6 * 2**30)
        )
        assert (vast.status_code, limit in vast.json()["message"]) == (413, True)
    page = client.get("/c/border-war/export/").text
    assert page.index('value="zip"') < min(page.index('value="json"'), page.index('value="html"'))


def test_the_command_line_gives_and_takes_a_zip(installation):
    installation.token("gm")
    slug = installation.run("import", str(VERSION_1), "--owner", "gm").stdout.split()[-1]
    run = partial(subprocess.run, capture_output=True, check=True, env=installation.environment)
    content = run([*installation.command, "export", slug, "--format", "zip"]).stdout
    assert "photos/0001.jpg" in unpacked(content)
    piped = run([*installation.command, "import", "/dev/stdin", "--owner", "gm"], input=content)
    assert piped.stdout.decode().split()[-1] == f"{slug}-2"


def test_the_page_shows_progress_and_follows_an_import_that_it_finds_running(open_page):
    content = zipped(illustrate(border_war()))
    user = User.objects.create(username="importer")
    page = open_page(user, "/import/")
    page.set_input_files("#file", {"name": "war.zip", "mimeType": "application/zip", "buffer": content[:-99]})
    page.get_by_role("button", name="Import campaign").click()
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    record = Import.objects.create(user=user, percent=40)
    page.reload()
    expect(page.get_by_label("Importing: 40%")).to_be_visible()
    Import.objects.filter(pk=record.pk).update(percent=75)
    expect(page.get_by_label("Importing: 75%")).to_be_visible()
    campaign = import_campaign(user, content)
    page.wait_for_url(f"**/c/{campaign.slug}/")


def test_the_page_finds_its_campaign_though_the_answer_is_lost(open_page, monkeypatch):
    war, go_on, prepared = illustrate(border_war()), Event(), storing.prepared_columns
    monkeypatch.setattr(storing, "prepared_columns", lambda *photo: go_on.wait(30) and prepared(*photo))
    page = open_page(war.gm, "/import/")
    page.evaluate(
        "() => { window.XMLHttpRequest = class extends XMLHttpRequest { x = (window.sent = this) } }"
    )
    page.set_input_files("#file", {"name": "war.zip", "mimeType": "application/zip", "buffer": zipped(war)})
    page.get_by_role("button", name="Import campaign").click()
    page.get_by_label(re.compile("Importing: [1-9]")).wait_for()
    page.evaluate("sent.abort()")
    go_on.set()
    page.wait_for_url("**/c/border-war-2/")
    page.go_back()
    expect(page.get_by_role("button", name="Import campaign")).to_be_enabled()
