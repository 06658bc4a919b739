"""The computer's sense is tried on cards made here, so that tuning the catalogue cannot change the answers."""

import json
from itertools import combinations
from random import Random

import pytest

from playbook.cards.card import OFFERING, RECKLESS, SHADOW, Card, Effect
from playbook.cards.catalogue import CARDS, DECKS
from playbook.cards.computer import choose, decide
from playbook.cards.duel import Duel, Minifigure, Player
from playbook.cards.moves import legal_moves
from playbook.cards.play import deal, play
from playbook.cards.view import view

MADE = {
    card.key: card
    for card in [
        Card("page", "Page", "", 1, 2, 3),
        Card("guard", "Guard", "", 1, 4, 6),
        Card("diver", "Diver", "", 1, 2, 3, (Effect(OFFERING),)),
        Card("raider", "Raider", "", 1, 4, 6, (Effect(RECKLESS, 2),)),
        Card("ninja", "Ninja", "", 1, 4, 6, (Effect(SHADOW),)),
        Card("captain", "Captain", "", 2, 6, 10),
        Card("king", "King", "", 3, 9, 15),
        Card("think", "Think", effects=(Effect("draw", 2),)),
        Card("burn", "Burn", effects=(Effect("burn", 4),)),
        Card("rally", "Rally", effects=(Effect("rally", 2, "friends"),)),
        Card("stone", "Stone", effects=(Effect("damage", 3, "enemy"),)),
        Card("recall", "Recall", effects=(Effect("recall", reach="discard"),)),
    ]
}


def table(field="", against="", hand="", life=30, enemy_life=30, deck=20, discard=""):
    ids = iter(range(1, 100))
    own, enemy = (
        [Minifigure(next(ids), key, MADE[key].hlt) for key in keys.split()] for keys in (field, against)
    )
    players = [
        Player(life, 30, ["page"] * deck, hand.split(), discard.split(), own),
        Player(enemy_life, 30, ["page"] * 20, minifigures=enemy),
    ]
    return Duel(MADE, players, 0, turn=5, figures_summoned=100)


def after_its_turn(duel):
    """The computer plays the turn, and answers for the defender's Shadow too."""
    turn = duel.turn
    while duel.turn == turn and duel.winner is None:
        duel, _ = play(duel, duel.to_move, choose(view(duel, duel.to_move)))
    return duel


def standing(duel, player):
    return [(each.card, each.hlt) for each in duel.players[player].minifigures]


@pytest.mark.parametrize(
    "position",
    [
        {"field": "raider", "enemy_life": 6},
        {"hand": "burn burn", "against": "king", "enemy_life": 8},
        {"field": "page", "hand": "rally guard", "enemy_life": 10},
        {"field": "guard king", "against": "page", "enemy_life": 11},
        {"field": "king", "against": "page", "hand": "stone", "enemy_life": 11},
        {"field": "captain", "against": "page king", "enemy_life": 2},
        {"field": "guard guard", "hand": "king", "enemy_life": 9},
        {"hand": "recall", "discard": "king guard", "enemy_life": 4},
    ],
)
def test_it_finds_the_win(position):
    assert after_its_turn(table(**position)).winner == 0


def test_it_shares_out_its_attacks_to_destroy_the_most():
    assert standing(after_its_turn(table("captain guard", "page guard")), 1) == []


@pytest.mark.parametrize(("against", "hlt"), [("guard", 4), ("page", 6), ("king", 6), ("", 6)])
def test_it_is_reckless_only_when_that_destroys_something(against, hlt):
    assert standing(after_its_turn(table("raider", against)), 0) == [("raider", hlt)]


@pytest.mark.parametrize(("attackers", "left"), [("king", [("ninja", 1)]), ("page", [("ninja", 4)])])
def test_it_uses_shadow_against_a_deadly_blow_and_not_a_scratch(attackers, left):
    assert standing(after_its_turn(table(attackers, "ninja")), 1) == left


def test_it_sacrifices_what_it_will_miss_least():
    duel = after_its_turn(table("guard page diver guard guard captain", "king king", "captain"))
    assert duel.players[0].discard == ["diver"]


def test_it_does_not_sacrifice_a_better_minifigure_for_a_worse():
    assert standing(after_its_turn(table("king", "king", "captain")), 0) == [("king", 15)]


def test_it_keeps_an_idea_that_would_do_nothing():
    assert after_its_turn(table("", "king", "rally")).players[0].hand == ["rally"]


@pytest.mark.parametrize(("deck", "left"), [(20, 18), (5, 5), (2, 2), (1, 1), (0, 0)])
def test_it_draws_unless_its_deck_is_running_out(deck, left):
    duel = after_its_turn(table(hand="think", deck=deck))
    assert (len(duel.players[0].deck), duel.winner) == (left, None)


@pytest.mark.parametrize("pair", list(combinations(DECKS, 2)), ids=" v ".join)
def test_hidden_cards_never_change_its_move(pair):
    duel, lot = deal([DECKS[each] for each in pair], "blind"), Random(7)
    while (player := duel.to_move) is not None:
        move = choose(json.loads(json.dumps(view(duel, player))))
        other = duel.copy()
        for hidden in (other.players[0].deck, other.players[1].deck, other.players[1 - player].hand):
            hidden[:] = lot.choices(sorted(duel.cards), k=len(hidden))
        assert choose(view(other, player)) == move
        # The benchmark calls `decide` with the whole duel, and must measure the same player.
        assert decide(duel, legal_moves(duel, player)) == decide(other, legal_moves(other, player)) == move
        duel, _ = play(duel, player, move)


def test_it_beats_a_random_player_with_any_deck():
    lot, wins = Random(7), 0
    mixed = [dict.fromkeys(lot.sample(sorted(CARDS), 15), 2) for _ in range(6)]
    for number, deck in enumerate([*DECKS.values(), *mixed] * 2):
        duel = deal([deck, deck], f"random:{number}")
        while (player := duel.to_move) is not None:
            move = lot.choice(legal_moves(duel, 1)) if player else choose(view(duel, 0))
            duel, _ = play(duel, player, move)
        wins += duel.winner == 0
    assert wins >= 18
