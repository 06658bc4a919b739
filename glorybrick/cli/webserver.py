"""granian, run as a supervising process and its web processes."""

import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Lock
from threading import Thread
from typing import TYPE_CHECKING

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from glorybrick.cli.address import Address

if TYPE_CHECKING:
    from glorybrick.buffering import Buffered

MOST_CONNECTIONS = 4096  # for each web process


def run_webserver(address: Address, greeting: str, workers: int) -> None:
    allow_many_files()
    server = Server(
        "glorybrick.wsgi:application",
        address=str(address.ip),
        port=address.port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        # One process's death should not end the others. A lone one takes the site with it, for all to see.
        respawn_failed_workers=workers > 1,
        backpressure=MOST_CONNECTIONS,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    if hasattr(signal, "SIGHUP"):
        # granian takes a hang-up for "reload", and would outlive its terminal. nohup still holds.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    first = multiprocessing.Lock() if workers > 1 else None
    server.serve(target_loader=partial(load_site, address, greeting, first), wrap_loader=False)


def allow_many_files() -> None:
    """Raise the limit on open files.

    A connection may take two files, and macOS starts a program with leave to open 256.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))


def load_site(address: Address, greeting: str, first: Lock | None) -> "Buffered":
    """Runs in each web process. Of several, the one that takes `first` greets."""
    from glorybrick.wsgi import application  # isort: skip  (it sets Django up, which the others need)
    from glorybrick.backup.daily import start_daily_backups
    from glorybrick.buffering import Buffered

    start_daily_backups()
    if first is None or first.acquire(block=False):
        Thread(target=greet, args=(address, greeting), daemon=True).start()
    Thread(target=follow_supervisor, daemon=True).start()
    return Buffered(application)


def greet(address: Address, greeting: str) -> None:
    while not address.answers():
        time.sleep(0.02)
    print(greeting, flush=True)


def follow_supervisor() -> None:
    """End this process if the supervisor is killed outright, rather than hold on to the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
