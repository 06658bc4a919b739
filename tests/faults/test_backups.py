"""What must not cost a site its good backup, or its disk."""

import shutil
import signal

import pytest

from glorybrick.backup import archive
from tests.glorybrick.test_backup import done, manage, refused, rows
from tests.support.patching import patch
from tests.support.processes import Installation, wait_until

OPEN_A_CAMPAIGN = "from ledger.gateway import open_campaign; open_campaign(User.objects.first(), 'War', {})"
ADD = {
    "account": "User.objects.create(username='bo')",
    "campaign": OPEN_A_CAMPAIGN,
    "entry": "from ledger.gateway import run;"
    "run(Campaign.objects.get().slug, User.objects.get(), 'add-battlefield', {'name': 'Moor'})",
}
# A change that leaves no entry and no account behind it.
EDIT = "User.objects.update(email='ada@example.org')"
AT_ONCE = "import glorybrick.backup.daily as daily; daily.FIRST_LOOK = 0"


@pytest.fixture(scope="module")
def kept_site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("kept"))
    site.token("ada", "--admin")
    done(site, "backup", "club.glorybrick")
    return site


@pytest.fixture
def site(kept_site, installation):
    """A site with one account, and its `.backup`, in a folder of its own."""
    shutil.copytree(kept_site.data, installation.data)
    installation.backup = installation.folder / "usb" / "club.glorybrick"
    installation.backup.parent.mkdir()
    shutil.copy(kept_site.folder / "club.glorybrick", installation.backup)
    return installation


def is_kept(site, cause, *options):
    before = site.backup.read_bytes()
    assert cause in refused(site, "backup", site.backup, *options)
    assert site.backup.read_bytes() == before


def test_the_database_that_a_site_has_left_never_replaces_its_backup(site, postgres_server):
    site.environment["DATABASE_URL"] = postgres_server.url
    done(site, "restore", site.backup)
    manage(site, "shell", "-c", EDIT)
    done(site, "backup", site.backup)
    del site.environment["DATABASE_URL"]
    is_kept(site, "another database")
    assert rows(site.backup)["auth_user"][0]["email"] == "ada@example.org"


def test_another_site_or_an_earlier_copy_never_replaces_a_backup(site):
    done(site, "adduser", "ada", "--token", "--data", site.folder / "other")
    is_kept(site, "another site", "--data", site.folder / "other")

    earlier = shutil.copytree(site.data, site.folder / "earlier")
    site.token("ada")  # a row, but no account, campaign or entry
    done(site, "backup", site.backup)
    is_kept(site, "later changes", "--data", earlier)


@pytest.mark.parametrize("later", ["account", "campaign", "entry"])
def test_the_first_releases_backups_are_known_by_their_rows(site, later):
    """They do not say what kind of database they were made from."""
    manage(site, "shell", "-c", OPEN_A_CAMPAIGN)
    earlier = shutil.copytree(site.data, site.folder / "earlier")
    manage(site, "shell", "-c", ADD[later])
    archive.pack(site.data / "glorybrick.sqlite3", site.backup)
    is_kept(site, "later changes", "--data", earlier)


def test_a_site_that_was_taken_back_keeps_its_later_backup_until_that_is_taken_back(site):
    first = shutil.copy(site.backup, site.folder)
    manage(site, "shell", "-c", EDIT)
    done(site, "backup", site.backup)
    replaced = done(site, "restore", first, "--overwrite").split("kept in ")[1].strip()
    is_kept(site, "later changes")
    done(site, "restore", replaced, "--overwrite")
    done(site, "backup", site.backup)


def test_a_backup_that_was_cut_short_is_replaced(site):
    site.backup.write_bytes(site.backup.read_bytes()[:500])
    done(site, "backup", site.backup)
    assert len(rows(site.backup)["auth_user"]) == 1


@pytest.mark.parametrize("command", [["backup"], ["restore", "--overwrite"]])
def test_an_interrupted_command_leaves_no_scratch_copy_for_long(site, command):
    def left():
        return [*site.data.glob("scratch-*"), *site.folder.rglob("*.draft")]

    def stopped_by(how):
        patch(site, f"os.fsync = lambda _: os.kill(os.getpid(), {how:d})")
        return site.run(*command, str(site.backup)).returncode

    before = site.backup.read_bytes()
    assert stopped_by(signal.SIGTERM) == 130 and not left()
    assert stopped_by(signal.SIGKILL) == -signal.SIGKILL and len(left()) == 2
    (mine := site.data / "scratch-drawings").mkdir()
    (mine / "castle").touch()
    patch(site)
    done(site, "check")
    assert left() == [mine] and site.backup.read_bytes() == before


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_a_running_site_backs_itself_up_to_the_chosen_folder(site, command, request):
    site.environment["GLORYBRICK_BACKUPS"] = str(folder := site.folder / "usb" / "daily")
    if command == "worker":
        site.environment["REDIS_URL"] = request.getfixturevalue("redis_server").url
    patch(site, AT_ONCE)
    getattr(site, command)()
    [made] = wait_until(lambda: list(folder.glob("[0-9]*.glorybrick")), "the daily backup")
    assert rows(made) == rows(site.backup) and made.stat().st_mode & 0o077 == 0
