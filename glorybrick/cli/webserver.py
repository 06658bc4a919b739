"""granian, run as a supervising process and its web processes."""

import multiprocessing
import os
import signal
import time
from functools import partial
from multiprocessing.synchronize import Lock
from threading import Thread

from django.core.handlers.wsgi import WSGIHandler
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from glorybrick.cli.address import Address


def run_webserver(address: Address, greeting: str, workers: int = 1) -> None:
    server = Server(
        "glorybrick.wsgi:application",
        address=str(address.ip),
        port=address.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        # One process's death should not end the others. A lone one takes the site with it, for all to see.
        respawn_failed_workers=workers > 1,
        blocking_threads=8,
        # Each thread keeps a database connection, which is dropped when the thread ends.
        blocking_threads_idle_timeout=600,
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


def load_site(address: Address, greeting: str, first: Lock | None) -> WSGIHandler:
    """Runs in each web process. Of several, the one that takes `first` greets."""
    from glorybrick.wsgi import application

    if first is None or first.acquire(block=False):
        Thread(target=greet, args=(address, greeting), daemon=True).start()
    Thread(target=follow_supervisor, daemon=True).start()
    return application


def greet(address: Address, greeting: str) -> None:
    while not address.answers():
        time.sleep(0.02)
    print(greeting, flush=True)


def follow_supervisor() -> None:
    """If the supervisor is killed outright, end too rather than hold on to the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
