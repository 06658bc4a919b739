from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from playbook.refusal import Refusal


def at_once(count, act):
    """What `act(number)` gives in each of `count` threads that start together. A refusal gives its code."""
    start = Barrier(count)

    def racer(number):
        start.wait()
        try:
            return act(number)
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(racer, range(count)))
