"""Play every game in tests/games through the API, as its GM.

    recruit {"faction": "red", "name": "Axe"}     gives a command, and expects it to be accepted
    start-campaign ! wrong-phase                  expects that refusal, and the same state after it
    = factions.red.glory 2                        compares a part of the state with some JSON

In a path, a row is picked from a list by its key, and a missing one reads as null. `#` starts a comment line.
"""

import json
import re
from functools import reduce
from pathlib import Path

import pytest
from rest_framework.test import APIClient

ROOT = Path(__file__).parents[2]
GAMES = sorted((ROOT / "tests" / "games").glob("*.game"))
MANUAL = ROOT / "docs" / "rules" / "campaign.md"
STATUS = {"invalid": 400, "forbidden": 403}
CHECK = re.compile(r"=\s+(\S+)\s+(.+)")
COMMAND = re.compile(r"(\S+)(?: +(\{.*\}))?(?: +! (\S+))?")


def inside(part, name):
    if isinstance(part, dict):
        return part.get(name)
    return None if part is None else next((row for row in part if row["key"] == name), None)


class ScriptedGame:
    """One campaign, played line by line."""

    def __init__(self, gm, after_commit):
        self.client = APIClient()
        self.client.force_authenticate(gm)
        self.after_commit = after_commit
        founded = self.post("/api/v1/campaigns/", {"name": "Border War"})
        assert founded.status_code == 201
        self.url = f"/api/v1/campaigns/{founded.json()['slug']}/"
        self.seen = None

    def post(self, url, fields):
        self.seen = None
        with self.after_commit(execute=True):
            return self.client.post(url, fields, format="json")

    def state(self):
        if self.seen is None:
            self.seen = self.client.get(self.url).json()
            assert self.seen["pending"] is False
        return self.seen

    def check(self, line):
        path, wanted = CHECK.fullmatch(line).groups()
        found = reduce(inside, path.split("."), self.state())
        return None if found == json.loads(wanted) else f"found {json.dumps(found)}"

    def give(self, line):
        kind, fields, code = COMMAND.fullmatch(line).groups()
        before = self.state() if code else None
        response = self.post(f"{self.url}commands/{kind}/", json.loads(fields or "{}"))
        answer = response.json()
        wanted = (STATUS.get(code, 409), code) if code else (200, None)
        if (response.status_code, answer.get("code")) != wanted:
            return f"got {response.status_code} {answer}"
        if code and self.state() != before:
            return "the refused command changed the state"
        return None

    def play(self, line):
        """Return what went wrong, if anything did."""
        return self.check(line) if line.startswith("=") else self.give(line)


@pytest.fixture
def table(db, django_user_model, django_capture_on_commit_callbacks):
    return ScriptedGame(django_user_model.objects.create_user("gm"), django_capture_on_commit_callbacks)


# The worked games play whole rounds, and stay in the quick run. The others go through each rule's corners.
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, id=game.stem, marks=() if game.stem.startswith("worked") else pytest.mark.slow)
        for game in GAMES
    ],
)
def test_a_game_plays_as_written(table, game):
    for number, line in enumerate(game.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#") and (fault := table.play(line)):
            pytest.fail(f"{game.name}:{number}: {line}\n    {fault}", pytrace=False)


@pytest.mark.parametrize(
    "line",
    [
        "= round 7",
        "start-campaign",
        "start-campaign ! wrong-phase",
        'add-battlefield {"name": "Moor"} ! invalid',
    ],
)
def test_a_wrong_line_is_noticed(table, line):
    assert table.play(line)


def written(pattern):
    texts = (game.read_text(encoding="utf-8") for game in GAMES)
    return {found for text in texts for found in re.findall(pattern, text, re.MULTILINE)}


def test_every_rule_is_named_in_a_game():
    rules = set(re.findall(r"^### ([A-Z]\d+)\.", MANUAL.read_text(encoding="utf-8"), re.MULTILINE))
    assert {"S1", "P11", "V7"} <= rules
    # Forum battles are played by routes that are no commands, so each of their rules has tests named for it.
    by_routes = (ROOT / "tests/campaign/turns/test_rules.py").read_text(encoding="utf-8")
    rules -= {number.upper() for number in re.findall(r"^def test_(b\d)_", by_routes, re.MULTILINE)}
    assert rules - set(re.findall(r"\b[A-Z]\d+\b", " ".join(written(r"^#.*")))) == set()


def test_every_refusal_in_the_manual_is_provoked_by_a_game():
    lines = re.findall(r"^Refusals: .*", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    codes = set(re.findall(r"`([a-z-]+)`", " ".join(lines)))
    assert {"away", "not-enough-budget", "bad-payment"} <= codes
    assert codes - written(r" ! ([a-z-]+)$") == set()
