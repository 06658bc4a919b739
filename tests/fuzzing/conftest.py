import pytest

from ledger.views import submitting
from tests.support.fuzz_world import World


@pytest.fixture
def world(db, settings, monkeypatch):
    settings.CHAT_SERVICES = []  # so that no made-up address is ever called; mail stays in memory
    monkeypatch.setattr(submitting, "PATIENCE", 0)  # no work is done inside a transaction that is rolled back
    world = World()
    world.client.raise_request_exception = False  # a run reports all its faults, not just the first
    return world
