"""A copied fixture is the same as a played one."""

import pytest
from django.apps import apps
from django.db import connection

from tests.support.copies import copy_of, restore
from tests.support.moments import found_the_club
from tests.support.walking import rolled_back
from tests.support.war import border_war


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's fixtures are copied.")
@pytest.mark.parametrize("play", [border_war, found_the_club])
def test_a_copy_holds_every_row_that_was_played(db, play):
    with rolled_back():
        copy, played = copy_of(play), every_row()
    assert every_row() != played
    restore(copy)
    assert every_row() == played
