"""An import is read whole, so one that is sent to the site is bounded, and waits its turn."""

from threading import Lock
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User

from campaign.imports import import_campaign
from ledger.models import Campaign
from playbook.refusal import Refusal

# Memory follows the count of names and values more than the bytes. 5,000 battles have about 8 million.
MOST_VALUES = 12_000_000
PATIENCE = 5  # seconds
_IMPORTING = Lock()


def import_upload(user: User, sent: IO[bytes]) -> Campaign:
    if not _IMPORTING.acquire(timeout=PATIENCE):
        raise Refusal("busy", "Another campaign is being imported. Try again in a minute.")
    try:
        content = sent.read(settings.IMPORT_LIMIT + 1)
        if len(content) > settings.IMPORT_LIMIT:
            raise _too_large(f"is larger than {settings.IMPORT_LIMIT // 2**20} MB")
        if sum(map(content.count, b"[{,:")) > MOST_VALUES:
            raise _too_large(f"holds more than {MOST_VALUES:,} names and values")
        return import_campaign(user, content)
    finally:
        _IMPORTING.release()


def _too_large(cause: str) -> Refusal:
    advice = "Whoever runs the site can import it with “glorybrick import”."
    return Refusal("too-large", f"This file {cause}, the most for an upload. {advice}")
