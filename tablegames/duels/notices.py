"""Telling a player that it is their move, without a notice for every turn of a live duel."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaign.models.notices import Notice
from campaign.notices.posting import tell
from tablegames.models import Duel

# One who moved this lately is taken to be at the table, and has as long again to move before being told.
AT_THE_TABLE = timedelta(minutes=2)


def hand_over(duel: Duel) -> datetime | None:
    """Tell the player who is now to move, or else say when to."""
    now = timezone.now()
    last = duel.log.filter(player=duel.to_move or 0).exclude(standing=True).order_by("-step").first()
    if last and last.at > now - AT_THE_TABLE:
        return now + AT_THE_TABLE
    remind(duel)
    return None


def remind(duel: Duel) -> None:
    if duel.to_move is not None:
        rival = duel.names[1 - duel.to_move]
        _tell(duel, duel.to_move, f"It is your move in your duel with {rival}.")


def begun(duel: Duel, player: int) -> None:
    first = "You play first" if duel.to_move == player else "They play first"
    _tell(duel, player, f"Your duel with {duel.names[1 - player]} has begun. {first}.")


def ended(duel: Duel, player: int) -> None:
    outcome = "won" if duel.winner == player else "lost"
    _tell(duel, player, f"You {outcome} your duel with {duel.names[1 - player]}.")


def seen(duel: Duel, player: int) -> None:
    """Mark a player's notices of this duel as read, since a move answers them."""
    if duel.challenged_id:
        unread = Notice.objects.filter(user=duel.users[player], read=False, link=duel.get_absolute_url())
        unread.update(read=True)


def _tell(duel: Duel, player: int, text: str) -> None:
    if duel.challenged_id and (user := duel.users[player]):
        campaign = duel.battle.campaign if duel.battle else None
        key = f"duel:{duel.pk}:{duel.revision}"
        tell([user], text, key=key, link=duel.get_absolute_url(), campaign=campaign)
