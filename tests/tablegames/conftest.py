import pytest

from tablegames.games import games
from tests.support import snowballs


@pytest.fixture
def fourth_game(monkeypatch):
    monkeypatch.setitem(games(), "snowballs", snowballs.GAME)
    return snowballs.GAME
