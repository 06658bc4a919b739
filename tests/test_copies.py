"""A copied set-up is the same as a played one, and a dump is never stale."""

import pytest
from django.apps import apps
from django.contrib.auth.models import User

from factions.models import Unit
from ledger import gateway
from ledger.models import Entry
from tests.support.copies import copied, copy_of, restore
from tests.support.moments import found_the_club
from tests.support.tabletop import melee
from tests.support.walking import rolled_back
from tests.support.war import border_war


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.mark.parametrize("play", [border_war, found_the_club, melee])
def test_a_copy_holds_every_row_that_was_played_and_plays_on(db, play):
    with rolled_back():
        copy, played = copy_of(play.__wrapped__), every_row()
    assert every_row() != played
    restore(copy)
    ids = [row["id"] for row in played[Entry]]
    assert every_row() == played
    assert copy.returned.do("ruling", faction="lions", glory=1, reason="On").pk > max(ids)


def plays_for(*names):
    """Which of these calls of a copied function were really played."""
    played = []

    @copied
    def sign_up(name):
        played.append(name)
        return User.objects.create(username=name)

    for name in names:
        with rolled_back():
            user = sign_up(name)
            assert user.username == name and User.objects.get() == user
            user.username = "changed by a test"
    return played


def test_a_copy_is_taken_only_for_the_same_arguments_and_an_empty_database(db):
    assert plays_for("ann", "bob", "ann", "ann") == ["ann", "bob"]
    assert border_war().slug != border_war().slug


def test_a_test_that_may_have_patched_the_game_takes_no_copy(db, monkeypatch):
    assert plays_for("ann", "ann") == ["ann", "ann"]


@pytest.fixture(params=[1, 2])
def patched(request, monkeypatch):
    monkeypatch.setattr(gateway, "READS", request.param)
    return request.param


@copied
def reads():
    return gateway.READS


def test_a_fixture_that_patches_the_game_has_copies_of_its_own(db, patched):
    assert reads() == patched


def test_a_dump_sees_a_change_that_left_no_entry_and_is_the_callers_own(war):
    before = war.dump()
    war.dump()["unit"].clear()
    assert war.dump() == before
    with gateway.locked(war.campaign.pk):
        Unit.objects.filter(key="leona").update(notes="Tall")
    assert [row["key"] for row in war.dump()["unit"] if row not in before["unit"]] == ["leona"]
