"""An export becomes a new campaign. Pages trust what is stored, so nothing in the file is trusted."""

from collections.abc import Callable
from io import BytesIO
from typing import IO

from django.contrib.auth.models import User

from campaign.imports import (
    battles,
    history,
    holdings,
    hostings,
    maps,
    photos,
    reading,
    stories,
    storing,
    timetable,
)
from campaign.imports.format import read_document
from campaign.imports.progress import importing
from campaign.imports.source import Source
from ledger.models import Campaign


def import_campaign(
    user: User,
    file: bytes | IO[bytes],
    *,
    uploaded: bool = False,
    report: Callable[[int], None] | None = None,
) -> Campaign:
    """Make a new campaign from an export.

    The user is its only member, as GM. A refusal names the cause and the place, and leaves nothing.

    `report` is told the percentage that is stored.
    """
    with importing(user, report) as progress:
        source = Source(BytesIO(file) if isinstance(file, bytes) else file, uploaded)
        document = read_document(reading.parse(source.json()))
        index = holdings.index(document)
        holdings.check(document, index)
        battles.check(document, index)
        history.check(document, index)
        if "timetable" in document:
            timetable.check(document["timetable"])
        photos.check_pictures(document, index)
        hostings.check(document, index)
        stories.check_posts(document, index)
        stories.arrange(document)
        photos.expect_all(document["photos"], source)
        if "map" in document:
            maps.prepare(document["map"], source)
        return storing.store(progress, document, source)
