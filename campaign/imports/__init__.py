"""A JSON export becomes a new campaign. Pages trust what is stored, so nothing in the file is trusted."""

from django.contrib.auth.models import User

from campaign.imports import battles, history, holdings, maps, photos, reading, storing
from campaign.imports.format import read_document
from ledger.models import Campaign


def import_campaign(user: User, content: bytes) -> Campaign:
    """The user is its only member, as GM. A refusal names the cause and the place, and leaves nothing."""
    document = read_document(reading.parse(content))
    index = holdings.index(document)
    holdings.check(document, index)
    battles.check(document, index)
    history.check(document, index)
    photos.prepare_all(document["photos"])  # slow, so before the database is locked
    if "map" in document:
        maps.prepare(document["map"])
    return storing.store(user, document)
