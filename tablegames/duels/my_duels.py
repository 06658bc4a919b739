"""A player's duels, as the lists show them."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Case, Q, QuerySet, When

from tablegames.duels.challenges import challenges_of
from tablegames.duels.gateway import duels_of
from tablegames.models import Duel


def _their_move(user: User) -> Q:
    return Q(challenger=user, to_move=0) | Q(challenged=user, to_move=1)


def urgent_first(user: User) -> QuerySet[Duel]:
    urgency = Case(When(_their_move(user), then=0), When(winner=None, then=1), default=2)
    return duels_of(user).defer("opening").order_by(urgency, "-moved_at", "-pk")


def waiting_for(user: User) -> int:
    """Duels and challenges that need this player."""
    return (
        Duel.objects.filter(_their_move(user)).count() + challenges_of(user).filter(challenged=user).count()
    )


def row_of(duel: Duel, user: User) -> dict[str, Any]:
    player = duel.player(user)
    lives = [each["life"] for each in duel.state["players"]]
    if duel.over:
        standing, tone = ("You won", "good") if duel.winner == player else ("You lost", "bad")
    else:
        standing, tone = ("Your move", "warn") if duel.to_move == player else ("Their move", "info")
    return {
        "duel": duel,
        "rival": duel.names[1 - player],
        "deck": duel.decks[player]["name"],
        "life": lives[player],
        "rival_life": lives[1 - player],
        "standing": standing,
        "tone": tone,
    }
