"""The skirmishes in which somebody plays, for the Games page and the API."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from tablegames.games import games
from tablegames.models import Player, Skirmish


def skirmishes_of(user: User) -> QuerySet[Skirmish]:
    """A user's skirmishes outside campaigns.

    A campaign's skirmishes are found from its battles, since its members come and go.
    """
    seated = Player.objects.filter(user=user).values("skirmish")
    return Skirmish.objects.filter(Q(host=user) | Q(pk__in=seated), battle=None, game__in=games())


def side_names(skirmish: Skirmish) -> dict[str, str]:
    sides = skirmish.state.get("sides") or skirmish.lineup.get("camps", ())
    return {side["key"]: side["name"] for side in sides}


def standing_of(skirmish: Skirmish) -> str:
    state, names = skirmish.state, side_names(skirmish)
    if not state:
        return "Picking armies."
    if state["over"]:
        return f"Victory for {names[state['winner']]}." if state["winner"] else "No winner."
    due = state["owed"][0]["side"] if state["owed"] else state["turn"]
    return f"Round {state['round']}: {names[due]} to move."
