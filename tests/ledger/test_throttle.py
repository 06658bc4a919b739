from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import RequestFactory
from django.utils import timezone

from ledger.access.throttle import check_rate
from ledger.models import Tally
from playbook.refusal import Refusal


def allowed(address, what="tries", most=1, **options):
    try:
        check_rate(RequestFactory().get("/", REMOTE_ADDR=address), what, most, timedelta(hours=1), **options)
    except Refusal as refusal:
        assert (refusal.status, refusal.message) == (
            429,
            f"There have been too many {what}. Try again in 60 minutes.",
        )
        return False
    return True


@pytest.mark.parametrize(
    ("first", "second", "apart"),
    [
        ("192.0.2.1", "192.0.2.1", False),
        ("192.0.2.1", "192.0.2.2", True),
        ("192.0.2.1", "::ffff:192.0.2.1", False),
        ("2001:db8::1", "2001:db8::2", False),
        ("2001:db8::1", "2001:db8:0:1::1", True),
    ],
)
def test_each_network_has_its_own_count(db, first, second, apart):
    assert allowed(first)
    assert allowed(second) == apart


def test_counts_are_kept_apart_run_out_and_are_cleared_away(db):
    assert allowed("192.0.2.1") and allowed("192.0.2.1", "others") and allowed("192.0.2.1", who="ada")
    assert not allowed("192.0.2.2", who="ada")
    Tally.objects.update(until=timezone.now())
    assert allowed("192.0.2.1") and allowed("192.0.2.3")
    assert Tally.objects.count() == 2


def test_racing_requests_do_not_pass_the_limit(transactional_db):
    def attempt(_):
        try:
            return allowed("192.0.2.1", most=5)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(attempt, range(12))) == 5
