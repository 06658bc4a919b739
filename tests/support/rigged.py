"""The real `glorybrick` command, with places at which a test can stop it. Run it as a script.

Orders and marks are files in the folder RIG, named after the process (RIG_NAME) and a place. A process
leaves a mark at each place that it reaches, and waits there while it is ordered to hold.

    sweep     a sweep is about to begin           written   the entry is stored, but not committed
    catch-up  a sweep has found overdue work      send      committed, and about to tell the broker
    caught-up and has finished with it            task      a settling task has been delivered
    checked   the rules agree; about to store     done      and has ended
"""

import os
import sys
import time
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import django.apps

FOLDER, NAME = Path(os.environ["RIG"]), os.environ["RIG_NAME"]
SETTLE = "battles.tasks.settle_result"


def ordered(order):
    return (FOLDER / f"{NAME}.{order}").exists()


def reach(place):
    (FOLDER / f"{NAME}.at.{place}.{uuid4().hex}").touch()
    while ordered(f"hold.{place}"):
        time.sleep(0.02)


def around(owner, name):
    """Put a function in the place of `owner.name`. It is given the original first."""
    original = getattr(owner, name)
    return lambda wrapper: setattr(owner, name, lambda *given, **named: wrapper(original, *given, **named))


def rig():
    from celery import Task, signals

    from glorybrick.backup import daily
    from ledger import broker, gateway, work
    from ledger.books import Books
    from ledger.wiring import wiring

    work.GRACE = timedelta(0)  # sweeps happen only on order, so the worker needs no head start
    daily.FIRST_LOOK = daily.BETWEEN_LOOKS  # backups have tests of their own
    broker.REST_SECONDS = 0  # one test's dead Redis must not cost the next its messages
    wiring.on_entry.append(lambda books, entry: reach("written"))

    @around(work, "sweep")
    def sweep(original):
        if ordered("sweeps"):
            reach("sweep")
            original()

    @around(work, "catch_up")
    def catch_up(original, campaign_id):
        reach("catch-up")
        original(campaign_id)
        reach("caught-up")

    def store(original, *given, **named):
        reach("checked")
        return original(*given, **named)

    around(Books, "add")(store)
    around(Books, "write")(store)

    @around(gateway, "admit")
    def lock(original, user, slug, lock):
        return original(user, slug, lock=lock and not ordered("forgets-the-lock"))

    @around(Task, "apply_async")
    def send(original, task, *given, **named):
        if task.name != SETTLE:
            return original(task, *given, **named)
        reach("send")
        if ordered("loses-messages"):
            return None
        if ordered("sends-twice"):
            named["task_id"] = original(task, *given, **named).id
        return original(task, *given, **named)

    for signal, place in [(signals.task_prerun, "task"), (signals.task_postrun, "done")]:
        signal.connect(lambda task, place=place, **_: task.name == SETTLE and reach(place), weak=False)


@around(django, "setup")
def setup(original, *given, **named):
    first = not django.apps.apps.ready
    original(*given, **named)
    if first:
        rig()


if __name__ == "__main__":
    from glorybrick.cli import main

    sys.exit(main())
