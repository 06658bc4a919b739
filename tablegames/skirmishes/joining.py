"""Taking a side in a skirmish, by its link or from its lobby, and leaving one."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from playbook.refusal import Refusal, invalid
from tablegames.models import Player, Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.skirmishes.lobby import Lobby, changing

LARGEST_TEAM = 8


def token_of(skirmish: Skirmish) -> str:
    """The token in a skirmish's joining link. Signed, not stored, so that the admin cannot show it."""
    link = f"{skirmish.pk}:{skirmish.host_id}:{skirmish.lineup['links']}"
    return salted_hmac("glorybrick.skirmish-link", link, algorithm="sha256").hexdigest()[:24]


def link_of(skirmish: Skirmish) -> str:
    return reverse("skirmish-join", args=[skirmish.pk, token_of(skirmish)])


def invited_to(id: int, token: str) -> Skirmish:
    for skirmish in Skirmish.objects.filter(pk=id, battle=None).exclude(stage=Stage.OVER):
        if "links" in skirmish.lineup and constant_time_compare(token, token_of(skirmish)):
            return skirmish
    raise Refusal("not-found", "This link does not work any more. Ask the skirmish’s host for a new one.")


@contextmanager
def changing_by_link(id: int, user: User, token: str) -> Iterator[Lobby]:
    with changing(id, user, lambda: invited_to(id, token)) as lobby:
        yield lobby


def withdraw_link(lobby: Lobby) -> None:
    lobby.check_host("withdraw the link")
    lobby.lineup.links += 1


def sit(lobby: Lobby, side_key: str) -> None:
    """Join a side. A latecomer may join a skirmish under way, but nobody changes sides in one."""
    side, username = lobby.lineup.side(side_key), lobby.user.get_username()
    if username in lobby.teams[side_key]:
        return
    if any(username in team for team in lobby.teams.values()):
        lobby.check_gathering()
    if len(lobby.teams[side_key]) >= LARGEST_TEAM:
        raise Refusal("too-many", f"{side.name} is full: a side has {LARGEST_TEAM} players at most.")
    _stand(lobby, username)
    Player.objects.create(skirmish=lobby.skirmish, user=lobby.user, side=side_key)
    lobby.teams[side_key].append(username)


def sit_by_link(id: int, token: str, side_key: str, user: User) -> None:
    with changing_by_link(id, user, token) as lobby:
        sit(lobby, side_key)


def unseat(lobby: Lobby, player: str) -> None:
    username = lobby.names().username(player)
    if username != lobby.user.get_username():
        lobby.check_host("remove a player")
    if not any(username in team for team in lobby.teams.values()):
        raise invalid(f"{player[:40]!r} does not play in this skirmish.", "username")
    _stand(lobby, username)


def _stand(lobby: Lobby, username: str) -> None:
    lobby.skirmish.players.filter(user__username=username).delete()
    for side in lobby.lineup.sides:
        lobby.teams[side.key] = [name for name in lobby.teams[side.key] if name != username]
        side.controllers = {key: name for key, name in side.controllers.items() if name != username}
