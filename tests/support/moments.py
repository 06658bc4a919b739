"""A club with one of everything, and its campaign stopped at each moment of a round."""

import pytest
from django.contrib.auth.models import User

from campaign.core.saved_rules import save_rules
from glorybrick.demo.duels import play_duels
from glorybrick.demo.skirmishes import play_skirmishes
from tablegames.armies import own_cards, saving
from tablegames.duels import challenges, decks
from tablegames.games import games
from tablegames.models import Army, Duel, Skirmish
from tablegames.skirmishes.lobby import open_skirmish
from tests.support.copies import copied
from tests.support.walking import HOSTILE, JSON
from tests.support.war import War


@copied
def found_the_club():
    war = War()
    war.found("Lions", "Lion Keep", "Spear", hero="Leona", glory=4, sacrifice=4, alert=2)
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade", hero="Kai")
    war.do("recruit", faction="lions", name="Wagon", size=2, value=3, command_die=6)
    named = [("faction", "lions"), ("faction", "dragons"), ("battlefield", "ash-hold"), ("unit", "leona")]
    for kind, key in [*named, ("unit", "axe-1")]:
        war.do("edit", **{kind: key}, name=f"{HOSTILE}{key}", notes=HOSTILE)
    return war


@pytest.fixture
def club(db):
    """A campaign in setup, with hostile names, and a client for each role."""
    war = found_the_club()
    war.roles = {
        "gm": war.client(),
        "own": war.client(war.member("own", factions=["lions"])),
        "other": war.client(war.member("other", factions=["dragons"])),
        "spectator": war.client(war.member("fan", "spectator")),
        "stranger": war.client(User.objects.create(username="stranger")),
    }
    return war


@pytest.fixture
def belongings(club):
    """What the player `own` has outside any campaign, as samples for the routes that begin with each word."""
    own, other = (User.objects.get(username=name) for name in ("own", "other"))
    play_skirmishes(club.gm, [own, other])
    play_duels(club.gm, [own, other])
    game = next(iter(games().values()))
    open_skirmish(own, game, HOSTILE, 100)
    line = vars(next(iter(game.armies.values()))[0]) | {"name": HOSTILE}
    army = saving.save_army(Army(owner=own, game=game.key), {"name": HOSTILE, "lines": [line]})
    deck = decks.copy_deck(own, decks.ready_decks()[0].key)
    token = club.roles["own"].post("/api/v1/account/tokens/", {"name": HOSTILE}, JSON).json()
    return {
        "skirmishes/": {
            "id": [each.pk for each in Skirmish.objects.all()],
            "side": ["red"],
            "username": ["own"],
        },
        "armies/cards/": {"id": [own_cards.keep_card(own, game, "", line).pk]},
        "armies/": {"id": [army.pk]},
        "duels/": {"id": [Duel.objects.earliest("pk").pk]},
        "challenges/": {"id": [challenges.challenge(own, deck.key, other).pk]},
        "decks/": {"key": [deck.key]},
        "house-rules/": {"id": [save_rules(own, HOSTILE, {}).pk]},
        "account/tokens/": {"id": [token["id"]]},
    }


def moments(war):
    """Plays a round, pausing in every phase."""
    yield "setup"
    war.do("start-campaign")
    yield "offensive"
    yield from an_assault(war)


def an_assault(war):
    """From the declaration to the end of the campaign."""
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("choose-side", faction="ninjas", side="attacker")
    yield "muster"
    war.do("approve-ally", faction="lions", ally="ninjas")
    war.do("muster", faction="lions", units=["leona", "wagon", "spear-1"])
    war.do("muster", faction="ninjas", units=["kai"])
    war.do("close-muster", force=True)
    yield "deployment"
    war.do("begin-combat")
    yield "combat"
    fates = [{"unit": "axe-1", "fate": "captured", "by": "lions"}, {"unit": "wagon", "damage": 1}]
    war.do("report-result", faction="lions", casualties=fates, conceded=["dragons"], story=HOSTILE)
    yield "reported"
    war.do("confirm-result")
    yield "claim"
    war.do("claim-battlefield", faction="lions", choice="keep")
    yield "development"
    war.do("end-campaign")
    yield "ended"
