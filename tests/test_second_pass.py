"""A test is left out on PostgreSQL only if others ask as much of the database."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.db import IntegrityError, connection, transaction

from tests.support.second_pass import FirstPass, Notes, SecondPass, needed
from tests.support.walking import rolled_back

users = User.objects


def notes_of(ask):
    with rolled_back(), connection.execute_wrapper(notes := Notes()):
        ask()
    return vars(notes)


def sign_up(*names):
    for name in names:
        with suppress(IntegrityError), transaction.atomic():
            users.create(username=name)


def named(*names):
    return users.filter(username__in=names).count()


@pytest.mark.parametrize(
    ("usual", "other", "is_needed"),
    [
        (lambda: named("ann"), lambda: named("bob", "cy", "dorothy"), False),
        (lambda: sign_up("ann"), lambda: sign_up("bo"), False),
        (lambda: users.update(email="a", last_name="b"), lambda: users.update(last_name="c"), False),
        (lambda: users.update(email="a"), lambda: users.update(last_name="c"), True),
        (lambda: users.update(email="a"), lambda: users.update(email="longer"), True),
        (lambda: named("ann"), lambda: users.filter(username__icontains="ann").count(), True),
        (lambda: named("ann"), lambda: named("Åsa"), True),
        (lambda: named("ann"), lambda: named("\\u0000"), True),
        (lambda: users.filter(pk=1).count(), lambda: users.filter(pk=2**30).count(), True),
        (lambda: sign_up("ann"), lambda: sign_up("annabel"), True),
        (lambda: sign_up("ann", "bob"), lambda: sign_up("ann", "ann"), True),
    ],
)
def test_a_new_query_or_an_odder_value_is_needed(db, usual, other, is_needed):
    noted = {"usual": notes_of(usual), "other": notes_of(other)}
    assert ("other" in needed(noted, always=["usual"])) == is_needed


def test_the_second_pass_leaves_out_only_what_the_first_showed_to_be_a_repeat(db, tmp_path):
    first, items = FirstPass(tmp_path), []

    def run(name, ask, fixtures=()):
        marks = {"database": True}
        item = SimpleNamespace(nodeid=name, function=ask, fixturenames=fixtures, get_closest_marker=marks.get)
        items.append(item)
        hooks = [first.pytest_runtest_protocol(item), first.pytest_runtest_call(item)]
        for hook in hooks:
            next(hook)
        ask()
        for hook in reversed(hooks):
            hook.close() if name == "skipped" else next(hook, None)

    run("cheap", lambda: named("ann"))
    run("dear", lambda: named("ann") + named("bob"))
    run("skipped", lambda: named("ann"))
    run("asks", lambda: connection.vendor)
    run("commits", lambda: users.exists(), ["transactional_db"])
    run("repeats", lambda: users.exists())
    run("locks", lambda: users.select_for_update().exists())
    asks = {"again": lambda: named("ann") + named("cy"), "new": lambda: users.count()}
    run("long", lambda: [ask() for ask in first.each(asks.items())], ["parts"])
    config = SimpleNamespace(hook=SimpleNamespace(pytest_deselected=lambda items: None))
    (second := SecondPass(tmp_path)).pytest_collection_modifyitems(config, items)
    assert [item.nodeid for item in items] == ["cheap", "skipped", "asks", "commits", "locks", "long"]
    second.pytest_runtest_setup(items[-1])
    assert list(second.each((name, name) for name in ("again", "new", "unknown"))) == ["new", "unknown"]
    assert second.left_out
