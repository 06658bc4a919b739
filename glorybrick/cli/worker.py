import os
import sys
from argparse import ArgumentParser, Namespace

from glorybrick.backup.daily import start_daily_backups
from glorybrick.cli.startup import Problem, open_site

SUMMARY = "Run the Celery worker and beat. Needs REDIS_URL."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--verbose", action="store_true", help="log every task")


def run(arguments: Namespace) -> None:
    if not os.environ.get("REDIS_URL"):
        raise Problem(
            "The worker needs REDIS_URL, such as redis://localhost:6379/0. "
            "Without Redis you need no worker: `glorybrick serve` does the work itself."
        )
    open_site()
    from celery.signals import worker_ready

    from glorybrick.celery import app

    worker_ready.connect(start_beat)
    worker_ready.connect(announce)
    start_daily_backups()
    app.worker_main(
        [
            "--quiet",
            "worker",
            # Tasks are short, and take turns at the campaign's lock anyway.
            "--pool=solo",
            f"--hostname=glorybrick-{os.getpid()}@%h",
            f"--loglevel={'INFO' if arguments.verbose else 'WARNING'}",
            "--without-gossip",
            "--without-heartbeat",
            "--without-mingle",
        ]
    )


def start_beat(**_: object) -> None:
    """Start Celery's beat in a thread, because Celery refuses `--beat` on Windows."""
    from celery.beat import EmbeddedService

    from glorybrick.celery import app

    # The schedule is one sweep, so there is nothing for beat to keep in a file.
    EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler").start()


def announce(**_: object) -> None:
    # Celery has taken sys.stdout for its log.
    print("The worker is ready. Stop it with Ctrl-C.", file=sys.__stdout__, flush=True)
