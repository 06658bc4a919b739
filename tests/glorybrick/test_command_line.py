import io
import os
import socket
import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import User

from glorybrick import __version__
from glorybrick.accounts.tokens import digest
from glorybrick.cli import main
from glorybrick.models import ApiToken


@pytest.fixture
def glorybrick(transactional_db, capsys, monkeypatch):
    """Runs the command in this process, on the test database."""
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(list(arguments)), *capsys.readouterr()

    return run


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"glorybrick {__version__}\n"


def test_adduser_takes_a_piped_password(glorybrick):
    assert glorybrick("adduser", "ada", "--admin", typed="two by four red\r\n")[0] == 0
    ada = User.objects.get()
    assert ada.check_password("two by four red") and ada.is_superuser and ada.is_staff


def test_a_token_account_has_no_password_and_keeps_its_earlier_tokens(glorybrick):
    first, second = (glorybrick("adduser", "bot", "--token")[1].splitlines()[-1] for _ in range(2))
    assert {digest(first), digest(second)} == set(ApiToken.objects.values_list("digest", flat=True))
    bot = User.objects.get()
    assert not bot.has_usable_password() and not bot.is_staff


def test_password_replaces_a_forgotten_one(glorybrick):
    User.objects.create_user("ada", password="forgotten")
    assert glorybrick("password", "ada", typed="one by six blue\n")[0] == 0
    assert User.objects.get().check_password("one by six blue")


@pytest.mark.parametrize(
    "arguments, typed, said",
    [
        (["adduser", "ada"], "two by four red", "already an account named ada"),
        (["adduser", "ADA", "--token"], "", "already an account named ada"),
        (["adduser", "gone", "--token"], "", "deactivated"),
        (["adduser", "two words", "--token"], "", "no spaces"),
        (["adduser", "", "--token"], "", "1 to 150"),
        (["adduser", "x" * 151, "--token"], "", "1 to 150"),
        (["adduser", "bo"], "", "No password"),
        (["adduser", "bo"], "short", "too short"),
        (["password", "bo"], "two by four red", "no account named bo"),
        (["worker"], "", "needs REDIS_URL"),
        (["adduser", "bo", "--token", "--data", __file__], "", "it is a file"),
        (["adduser", "bo", "--token", "--data", f"{__file__}/inside"], "", "Cannot use the data folder"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(glorybrick, arguments, typed, said):
    User.objects.create_user("ada")
    User.objects.create_user("gone", is_active=False)
    status, out, err = glorybrick(*arguments, typed=typed)
    assert (status, out) == (1, "") and said in err
    assert User.objects.count() == 2 and not ApiToken.objects.exists()


def test_a_busy_port_is_refused_even_if_its_owner_would_share(glorybrick):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as owner:
        status, _, err = glorybrick("serve", "--port", str(owner.getsockname()[1]))
    assert status == 1 and "already in use" in err


@pytest.mark.parametrize(
    "name, value",
    [
        ("DATABASE_URL", "mysql://localhost/wars"),
        ("REDIS_URL", "localhost:6379"),
        ("GLORYBRICK_URL", "wars.example.org"),
        ("GLORYBRICK_TIME_ZONE", "Middle/Earth"),
    ],
)
def test_a_bad_setting_is_named(installation, name, value):
    installation.environment[name] = value
    done = installation.run("adduser", "ada", "--token")
    assert done.returncode == 1 and done.stderr.startswith(f"glorybrick: {name} must")


def test_commands_that_start_together_share_one_new_database(installation):
    started = [installation.start("adduser", name, "--token") for name in ("ada", "bo", "cy")]
    assert [process.popen.wait() for process in started] == [0, 0, 0]
    assert sum("Preparing the database" in process.output for process in started) == 1
    with closing(sqlite3.connect(installation.data / "glorybrick.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM glorybrick_apitoken").fetchone() == (3,)
    assert (installation.data / "secret-key").stat().st_mode & 0o077 == 0


def test_a_damaged_database_is_reported_and_left_alone(installation):
    installation.data.mkdir()
    database = installation.data / "glorybrick.sqlite3"
    database.write_text("not a database " * 20)
    done = installation.run("adduser", "ada", "--token")
    assert done.returncode == 1 and done.stderr.startswith("glorybrick: Cannot open the database")
    assert database.read_text() == "not a database " * 20
