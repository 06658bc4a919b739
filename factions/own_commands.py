"""R1: the commands that were given for one Faction alone, and who may take them back."""

from collections.abc import Collection, Iterator

from django.db.models import Q

from factions.models import Faction
from ledger.books import Books
from ledger.history import LISTED, REVERSALS, marked_from_newest, standing
from ledger.models import Entry
from playbook.refusal import Refusal

# How far back a page looks for commands to list, and how many it lists for a Faction.
MOST_READ, MOST_LISTED = 1_000, 8
SHOWN = (*LISTED, "inputs", "dice", "given_for", "by_gm")
# What was given before this was for an earlier Faction with the same key.
REMOVAL = "remove-faction"


def own_commands(books: Books, faction: Faction) -> Iterator[Entry]:
    """Those that stand, newest first, without their row snapshots."""
    stands = standing(books.campaign)
    about = Q(given_for=faction.key) | Q(type=REMOVAL, inputs__faction=faction.key)
    for entry in books.campaign.entries.filter(about).only(*SHOWN).order_by("-revision").iterator(50):
        if stands(entry.revision):
            if entry.type == REMOVAL:
                return
            yield entry


def objection_to(books: Books, entry: Entry) -> Refusal | None:
    """Why this caller may not take it back, however early."""
    if entry.dice:
        return Refusal("forbidden", f"Dice were rolled for #{entry.revision}, so it stays.", "R1")
    if entry.by_gm and not books.caller.is_gm:
        message = f"Move #{entry.revision} was made by {entry.actor}, so only a GM can take it back."
        return Refusal("forbidden", message, "R1")
    return None


def lately(
    books: Books, factions: Collection[Faction], types: Collection[str], after: int = 0
) -> dict[str, list[tuple[Entry, bool]]]:
    """By Faction's key, its newest commands of these types in this round, and whether each may be taken back."""
    found: dict[str, list[tuple[Entry, bool]]] = {faction.key: [] for faction in factions}
    campaign, listing = books.campaign, set(found)
    if not listing:
        return found
    entries = campaign.entries.filter(
        Q(round=campaign.round, given_for__in=listing) | Q(type__in=[*REVERSALS, REMOVAL]),
        revision__gt=max(after, campaign.undo_floor),
        revision__range=(campaign.revision - MOST_READ, campaign.revision),
    )
    for line in marked_from_newest(entries.only(*SHOWN).order_by("-revision")):
        entry = line.entry
        if line.undone:
            continue
        if entry.type == REMOVAL:
            listing.discard(entry.inputs["faction"])
        elif entry.given_for in listing and any(type in types for type, _ in entry.steps):
            listed = found[entry.given_for]
            # Each can go only after the later ones have.
            listed.append((entry, all(may for _, may in listed) and not objection_to(books, entry)))
    return {key: listed[:MOST_LISTED] for key, listed in found.items()}
