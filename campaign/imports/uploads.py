"""Importing an uploaded file. An export's JSON is read whole, so uploads take turns."""

from threading import Lock
from typing import IO

from django.contrib.auth.models import User

from campaign.imports import import_campaign
from ledger.models import Campaign
from playbook.refusal import Refusal

PATIENCE = 5  # seconds
_IMPORTING = Lock()


def import_upload(user: User, sent: IO[bytes]) -> Campaign:
    if not _IMPORTING.acquire(timeout=PATIENCE):
        raise Refusal("busy", "Another campaign is being imported. Try again in a few minutes.")
    try:
        return import_campaign(user, sent, uploaded=True)
    finally:
        _IMPORTING.release()
