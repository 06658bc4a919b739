import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from zipfile import ZipFile

import psycopg
import pytest

from glorybrick.backup import BackupRefused, archive
from glorybrick.cli import main
from tests.support import CHECKOUT
from tests.support.processes import Installation, wait_until

WAR = "campaigns/war/"
NAME = 'Åsa\'s "Ü" 100%s 龍'
PIXELS = bytes(range(256)) * 40
PASSWORD = "a-long-brick-wall"


def done(site, *arguments):
    result = site.run(*map(str, arguments))
    assert result.returncode == 0, result.stderr
    return result.stdout


def refused(site, *arguments):
    result = site.run(*map(str, arguments))
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    return result.stderr


def manage(site, *arguments):
    command = [sys.executable, CHECKOUT / "manage.py", *arguments]
    result = subprocess.run(command, env=site.environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def give(server, token, command, **fields):
    status, answer = server.api(token, f"{WAR}commands/{command}/", fields)
    assert status == 200, answer
    return answer


def rows(backup):
    """Every row in a backup, by table. PostgreSQL respells JSON, so that is parsed."""

    def parsed(value):
        return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value

    path = backup.with_suffix(".sqlite3")
    archive.unpack(backup, path)
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        assert not database.execute("PRAGMA foreign_key_check").fetchall()
        names = {name for [name] in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        return {
            name: [
                {column: parsed(value) for column, value in dict(row).items()}
                for row in database.execute(f'SELECT * FROM "{name}" ORDER BY 1')
            ]
            for name in names - {"sqlite_sequence", "django_migrations"}
        }


def back_up_during_play(site, server, token, backup):
    finished, given = Event(), []

    def play():
        while not finished.is_set():
            given.append(give(server, token, "recruit", faction="lions", name="Spear", count=1))

    with ThreadPoolExecutor() as pool:
        player = pool.submit(play)
        try:
            wait_until(lambda: given or player.done(), "play began")
            done(site, "backup", backup)
        finally:
            finished.set()
        player.result()
    saved = rows(backup)
    [campaign] = saved["ledger_campaign"]
    assert campaign["revision"] == max(entry["revision"] for entry in saved["ledger_entry"])
    assert campaign["revision"] > given[0]["revision"]
    assert len(saved["factions_unit"]) == sum(entry["type"] == "recruit" for entry in saved["ledger_entry"])
    return saved


def test_a_site_in_use_moves_to_postgresql_and_back_and_plays_on(installation, postgres_server, tmp_path):
    site, backup = installation, tmp_path / "club.glorybrick"
    token = site.token("gm")
    server = site.serve()
    assert server.api(token, "campaigns/", {"name": "War"})[0] == 201
    give(server, token, "found-faction", name="Lions", headquarters=NAME, budget=100_000)
    give(server, token, "recruit", faction="lions", name="Voided", count=1)
    give(server, token, "undo")
    post = server.api(token, f"{WAR}posts/", {"text": NAME, "announcement": True})[1]["id"]
    assert server.api(token, f"{WAR}stories/{post}/comments/", {"text": NAME})[0] == 201
    manage(
        site,
        "shell",
        "-c",
        f"gm = User.objects.get(); gm.set_password({PASSWORD!r}); gm.save();"
        "Photo.objects.create(campaign=Campaign.objects.get(), width=1, height=1, thumbnail=b'',"
        " image=bytes(range(256)) * 40); Comment.objects.update(hidden=True)",
    )
    saved = back_up_during_play(site, server, token, backup)
    assert saved["battles_photo"][0]["image"] == PIXELS
    assert [saved[table][0]["text"] for table in ("battles_panel", "battles_comment")] == [NAME, NAME]
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "Another Glorybrick is using" in refused(site, "restore", backup, "--overwrite")
    server.stop()

    site.environment["DATABASE_URL"] = postgres_server.url
    with psycopg.connect(postgres_server.url):
        assert "Another program is connected" in refused(site, "restore", backup)
    assert "1 campaign, 1 account and 1 photo" in done(site, "restore", backup)
    server = site.serve()
    give(server, token, "undo")
    later = back_up_during_play(site, server, token, tmp_path / "later.glorybrick")
    assert later["battles_photo"] == saved["battles_photo"]
    server.stop()

    kept = done(site, "restore", backup, "--overwrite").split("kept in ")[1].strip()
    done(site, "backup", backup)
    assert rows(backup) == saved

    del site.environment["DATABASE_URL"]
    done(site, "restore", kept, "--overwrite")
    server = site.serve()
    assert give(server, token, "undo")["revision"] > later["ledger_campaign"][0]["revision"]
    manage(site, "shell", "-c", f"assert User.objects.get().check_password({PASSWORD!r})")


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("small"))
    site.token("ada")
    done(site, "backup", "club.glorybrick")
    return site


@pytest.fixture
def backup(small_site, installation):
    """A backup of `installation`, which has one account."""
    shutil.copytree(small_site.data, installation.data)
    return shutil.copy(small_site.folder / "club.glorybrick", installation.folder / "club.glorybrick")


def test_data_is_replaced_only_when_asked_and_is_kept(installation, backup):
    installation.token("bob")
    assert "--overwrite" in refused(installation, "restore", backup)
    assert "1 account" in done(installation, "restore", backup, "--overwrite")
    [kept] = installation.data.glob("replaced-*")
    assert [user["username"] for user in rows(kept)["auth_user"]] == ["ada", "bob"]


def test_a_damaged_site_is_set_aside(installation, backup):
    assert not list(installation.data.glob("*-wal")), "a command that has ended leaves one whole file"
    (installation.data / "glorybrick.sqlite3").write_text("ruined" * 999)
    assert "cannot be read" in refused(installation, "restore", backup)
    assert "1 account" in done(installation, "restore", backup, "--overwrite")
    [kept] = installation.data.glob("replaced-*/glorybrick.sqlite3")
    assert kept.read_text() == "ruined" * 999


def test_an_older_backup_is_migrated_and_a_newer_one_is_refused(installation, backup):
    database = installation.data / "glorybrick.sqlite3"
    manage(installation, "migrate", "battles", "zero")
    archive.pack(database, backup)
    shutil.rmtree(installation.data)
    assert "1 account and 0 photos" in done(installation, "restore", backup)

    before = database.read_bytes()
    newer = shutil.copy(database, installation.folder / "newer")
    with closing(sqlite3.connect(newer, isolation_level=None)) as copy:
        copy.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('ledger', '9999_x', '2040-01-01')"
        )
    archive.pack(newer, backup)
    assert "newer Glorybrick" in refused(installation, "restore", backup, "--overwrite")
    assert database.read_bytes() == before


def test_no_damage_to_a_file_goes_unnoticed(tmp_path):
    database, backup, out = tmp_path / "database", tmp_path / "backup", tmp_path / "out"
    database.write_bytes(b"bricks" * 20)
    archive.pack(database, backup)
    whole = backup.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + whole[at + 1 :], whole[:at] + b"\xff" + whole[at + 1 :]):
            backup.write_bytes(damaged)
            try:
                archive.unpack(backup, out)
            except BackupRefused:
                continue
            assert out.read_bytes() == database.read_bytes()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"version": "1"}, "manifest"),
        ({"files": {archive.DATABASE: {}}}, "checksum"),
    ],
)
def test_the_manifest_is_checked(backup, tmp_path, change, cause):
    with ZipFile(backup) as good, ZipFile(tmp_path / "bad", "w") as bad:
        bad.writestr(archive.MANIFEST, json.dumps(json.loads(good.read(archive.MANIFEST)) | change))
        bad.writestr(archive.DATABASE, good.read(archive.DATABASE))
    with pytest.raises(BackupRefused, match=cause):
        archive.unpack(tmp_path / "bad", tmp_path / "out")


def test_a_full_disk_leaves_the_older_backup(backup, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        archive.pack(backup, backup)
    assert backup.read_bytes() == before
    assert not list(backup.parent.glob("*.draft"))


@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [
        ("backup", ".", "is a folder"),
        ("backup", "missing/club", "There is no folder"),
        ("backup", "notes", "is not a Glorybrick backup"),
        ("backup", "club", "nothing to back up"),
        ("backup", "x" * 300, "too long"),
        ("restore", ".", "is a folder"),
        ("restore", "missing", "There is no file"),
        ("restore", "notes", "is not a Glorybrick backup"),
    ],
)
def test_a_wrong_file_is_refused_and_nothing_is_made(tmp_path, monkeypatch, capsys, command, file, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GLORYBRICK_DATA", str(tmp_path / "site"))
    (tmp_path / "notes").write_text("Mine")
    assert main([command, file]) == 1
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]
