"""A friend with no account, for the tests that walk the site."""

from django.test import Client

from tablegames.duels import challenges
from tablegames.games import games
from tablegames.skirmishes import joining
from tablegames.skirmishes.lobby import open_skirmish


def guest_of_a_game(host):
    """A phone that has followed the links of a new skirmish and of a duel."""
    phone, skirmish = Client(), open_skirmish(host, games()["modern"])
    assert phone.post(joining.link_of(skirmish), {"name": "Pip", "side": "blue"}).status_code == 302
    link = challenges.link_of(challenges.challenge(host, "ninjas", None))
    assert phone.post(link, {"deck": "ninjas"}).status_code == 302
    return phone
