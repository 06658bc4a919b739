"""Writing a checked export as a new campaign, in one transaction."""

from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from battles.models import Battle, Photo, Story
from campaign.exports.json_export import CAMPAIGN_FIELDS, ENTRY_FIELDS, ROWS_AT_ONCE, SECTIONS
from campaign.imports.faults import fault
from campaign.imports.format import Document, Row
from campaign.models import CampaignMap
from factions.models import Battlefield, Faction
from ledger import gateway, work
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Campaign, Entry, Mention, Role
from playbook.refusal import Refusal

# The stored rows' ids, by model and key.
Ids = dict[Any, dict[str, int]]
TOLD_OF = {"battle": Battle, "battlefield": Battlefield, "faction": Faction}


def store(user: User, document: Document) -> Campaign:
    head, caller = document["campaign"], Caller(user, Role.GM)
    with transaction.atomic():
        campaign = gateway.open_campaign(user, head["name"])
        with gateway.locked(campaign.pk, caller) as held:
            campaign = held.campaign
            for name in (head.keys() & CAMPAIGN_FIELDS) - {"slug"}:
                setattr(campaign, name, head[name])
            # The entries came without their row images, so nothing up to the note can be undone.
            campaign.undo_floor = campaign.revision + 1
            campaign.save()
            ids = _store_game(campaign, document)
            _store_entries(campaign, document["entries"])
            Story.objects.bulk_create(
                (Story(**_linked(row, TOLD_OF, ids)) for row in document["stories"]), ROWS_AT_ONCE
            )
            for row in document["photos"]:
                Photo.objects.create(campaign=campaign, **_linked(row, TOLD_OF, ids))
            if "map" in document:
                CampaignMap.objects.create(campaign=campaign, **document["map"])
            books = Books(campaign, caller, writing=True)
            _rehearse_owed_work(books)
            note = f"The campaign was imported from an export of “{head['slug']}”."
            gateway.append(books, "import", note)
    campaign.refresh_from_db()  # owed work may be done by now
    return campaign


def _linked(row: Row, links: dict[str, Any], ids: Ids) -> Row:
    """With ids for keys. A link to a kind of row that is not yet stored is left out."""
    columns = {name: value for name, value in row.items() if name not in links}
    for name, model in links.items():
        if row.get(name) and model in ids:
            columns[f"{name}_id"] = ids[model][row[name]]
    return columns


def _store_game(campaign: Campaign, document: Document) -> Ids:
    ids: Ids = {}
    ahead = []
    for section in SECTIONS:
        links, rows = section.links, document[section.name]
        stored = [section.model(campaign=campaign, **_linked(row, links, ids)) for row in rows]
        section.model.objects.bulk_create(stored, ROWS_AT_ONCE)
        ahead += [(section, stored, name) for name, model in links.items() if model not in ids]
        ids[section.model] = {row.key: row.pk for row in stored}
    for section, stored, name in ahead:
        targets = ids[section.links[name]]
        for each, row in zip(stored, document[section.name], strict=True):
            setattr(each, f"{name}_id", targets.get(row[name]))
        section.model.objects.bulk_update(stored, [name], ROWS_AT_ONCE)
    return ids


def _store_entries(campaign: Campaign, entries: list[Row]) -> None:
    rest = iter(entries)
    while rows := list(islice(rest, ROWS_AT_ONCE)):
        stored = Entry.objects.bulk_create(
            Entry(campaign_id=campaign.pk, **{name: row[name] for name in ENTRY_FIELDS}) for row in rows
        )
        mentions = (
            Mention(campaign_id=campaign.pk, entry_id=entry.pk, revision=entry.revision, **mention)
            for entry, row in zip(stored, rows, strict=True)
            for mention in row["mentions"]
        )
        Mention.objects.bulk_create(mentions, ROWS_AT_ONCE)


def _rehearse_owed_work(books: Books) -> None:
    """A confirmed result that cannot be settled would hold the campaign up for ever."""
    try:
        work.run_pending(books.trial())
    except Refusal as refusal:
        cause = f"a confirmed result cannot be settled. {refusal.message.rstrip('.')}"
        raise fault("battles", cause) from None
