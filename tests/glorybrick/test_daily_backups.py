import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from glorybrick.backup import daily, snapshot
from glorybrick.backup.daily import Backup, back_up_if_due, kept_backups, worth_keeping
from glorybrick.backup.workspace import workspace


@pytest.fixture
def ada(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    return User.objects.create(username="ada", is_staff=True, is_superuser=True)


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def let_pass(**time):
    """Date every backup that much earlier."""
    for backup in reversed(kept_backups()):
        stamp = f"{backup.made_at - timedelta(**time):{daily.STAMP}}"
        backup.path.rename(backup.path.with_name(stamp + backup.path.name[len(stamp) :]))


def leave_a_backup(settings, days, tag=None):
    stamp = f"{timezone.localtime() - timedelta(days=days):{daily.STAMP}}"
    path = settings.BACKUP_DIR / f"{stamp}-{tag or daily.site_tag()}.glorybrick"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(bytes(1000))
    return path


def test_a_backup_is_made_once_a_day_and_only_if_something_changed(ada):
    back_up_if_due()
    let_pass(hours=25)
    Client().post("/accounts/login/", {"username": "stranger", "password": "a guess"})
    back_up_if_due()
    assert len(kept_backups()) == 1
    User.objects.update(email="ada@example.org")
    back_up_if_due()
    assert len(kept_backups()) == 2
    let_pass(hours=23)
    User.objects.update(email="")
    back_up_if_due()
    assert len(kept_backups()) == 2


def test_an_empty_site_is_not_backed_up_nor_one_that_another_process_is_backing_up(ada, settings):
    with workspace(settings.DATA_DIR):
        back_up_if_due()
    ada.delete()
    back_up_if_due()
    assert not settings.BACKUP_DIR.exists() and not daily.last_failure()


@pytest.mark.parametrize("days_apart", [1, 7, 20])
def test_a_few_recent_backups_and_a_few_older_ones_are_kept(days_apart):
    kept, start = [], datetime(2026, 1, 1, tzinfo=UTC)
    for day in range(0, 500, days_apart):
        newest = Backup(start + timedelta(days=day), Path(), 0)
        kept = sorted(worth_keeping([newest, *kept]), reverse=True)
        ages = [(newest.made_at - backup.made_at).days for backup in kept]
        assert len(kept) <= 11 and ages[:5] == list(range(0, day + 1, days_apart))[:5]
        assert day < 200 or (len(kept) >= 10 and ages[-1] > 70)


def test_only_this_sites_backups_are_thinned_out(ada, settings):
    own = [leave_a_backup(settings, days) for days in range(2, 30)]
    others = [leave_a_backup(settings, 400, "abcdef"), leave_a_backup(settings, -400)]
    back_up_if_due()
    assert 8 <= len(kept_backups()) <= 11 and kept_backups()[0].path not in own
    assert all(path.exists() for path in others)


def test_on_a_tight_disk_old_backups_make_way_but_never_in_vain(ada, settings, monkeypatch):
    def short_by(lack):
        def usage(_):
            freed = 1000 * sum(not path.exists() for path in old)
            return SimpleNamespace(free=2 * snapshot.size() + 2 * settings.DISK_RESERVE - lack + freed)

        monkeypatch.setattr(shutil, "disk_usage", usage)
        back_up_if_due()
        return [path.exists() for path in old]

    old = [leave_a_backup(settings, days) for days in (2, 3, 4)]
    assert short_by(2001) == [True, True, True] and len(kept_backups()) == 3
    [problem] = signed_in(ada).get("/api/v1/status/").json()["problems"]
    assert "The daily backup failed" in problem and "more room" in problem
    assert short_by(1000) == [True, True, False] and len(kept_backups()) == 3
    assert not daily.last_failure()


def test_a_folder_on_an_unplugged_disk_is_reported_and_not_made(ada, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "unplugged" / "backups"
    back_up_if_due()
    assert "unplugged" in signed_in(ada).get("/status/").text.split("The daily backup failed")[1][:400]
    assert not (tmp_path / "unplugged").exists()


def test_the_status_page_shows_the_last_backup_and_only_a_superuser_downloads_it(ada):
    owner = signed_in(ada)
    assert "no backup yet" in owner.get("/status/").text and owner.get("/status/backup/").status_code == 404
    back_up_if_due()
    [backup] = kept_backups()
    assert "/status/backup/" in owner.get("/status/").text
    assert owner.get("/api/v1/status/").json()["last_backup"]["bytes"] == backup.bytes
    download = owner.get("/status/backup/")
    assert download.getvalue() == owner.get("/api/v1/status/backup/").getvalue() == backup.path.read_bytes()
    assert backup.path.name in download["Content-Disposition"] and "no-store" in download["Cache-Control"]

    staff = signed_in(User.objects.create(username="bo", is_staff=True))
    page = staff.get("/status/").text
    assert "Last backup" in page and "/status/backup/" not in page
    for client in (staff, signed_in(User.objects.create(username="cy"))):
        assert client.get("/status/backup/").status_code == 403
        assert client.get("/api/v1/status/backup/").status_code == 403
