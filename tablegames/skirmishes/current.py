"""T5: which skirmish is a battle's own, and whether it can still be played."""

import hashlib

from battles.models import Battle, BattlePhase
from battles.resolvers import is_being_fought
from battles.selectors import fighting
from ledger.books import Books
from ledger.commands import ARCHIVED
from tablegames.models import Skirmish


def muster_mark(books: Books, battle: Battle) -> str:
    """Names the forces as they were mustered. A skirmish counts only while they are the ones it began with."""
    forces = [
        (party.faction.key, party.mustered_side, sorted(each.key for each in party.fighters))
        for party in fighting(books, battle)
    ]
    mustered = ascii([sorted(forces), float(battle.locals_value), battle.locals_size])
    return "muster-" + hashlib.sha256(mustered.encode()).hexdigest()[:24]


def skirmish_of(books: Books, battle: Battle) -> Skirmish | None:
    """The latest that began with these very forces."""
    if battle.phase in (BattlePhase.MUSTER, BattlePhase.CALLED_OFF):
        return None
    found = Skirmish.objects.filter(battle_id=battle.pk, lineup__muster=muster_mark(books, battle))
    return found.order_by("-pk").first()


def why_closed(books: Books, battle: Battle, skirmish: Skirmish) -> str:
    """Why a skirmish cannot be played.

    Blank while it is open. It follows from the campaign as it stands, so an undo there opens it again.
    """
    if books.campaign.archived:
        return ARCHIVED
    if battle.void or battle.phase == BattlePhase.CALLED_OFF:
        return "Its battle was called off or undone, so this skirmish is set aside."
    if battle.phase == BattlePhase.MUSTER:
        return "Its battle’s muster is open again, so this skirmish is set aside."
    if skirmish_of(books, battle) != skirmish:
        return "Its battle has other forces now, or a newer skirmish, so this one is set aside."
    return "" if is_being_fought(battle) else "Its battle’s result is reported, so this skirmish is closed."
