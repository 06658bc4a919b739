"""Seeded duels between players who move at random."""

import json
from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from playbook.cards.card import WORDING
from playbook.cards.catalogue import CARDS, DECKS
from playbook.cards.duel import Duel
from playbook.cards.moves import legal_moves
from playbook.cards.play import deal, play
from playbook.cards.view import view
from playbook.refusal import Refusal

IDEAS = [key for key, card in CARDS.items() if not card.rank]
JUNK = [None, True, False, 0, 1, 1.0, -1, 2**70, float("nan"), "", "1", "\x00\ud800", [], [1, 1], [[]], {}]


def mixed(random, keys):
    return dict(Counter(random.sample(sorted(keys) * 3, 30)))


@cache
def duels():
    """The decks of each duel, and its every state, with the move and the events that led to it."""
    random = Random(7)
    pairings = [
        *product(DECKS.values(), repeat=2),
        *[(mixed(random, CARDS), mixed(random, CARDS)) for _ in range(20)],
        *[(mixed(random, IDEAS), mixed(random, IDEAS)) for _ in range(4)],
    ]
    played = []
    for seed, decks in enumerate(pairings):
        steps = [(deal(decks, str(seed)), None, [])]
        while (duel := steps[-1][0]).winner is None and len(steps) < 2000:
            move = random.choice(legal_moves(duel, duel.to_move))
            following, events = play(duel, duel.to_move, move)
            steps.append((following, move, events))
        played.append((decks, steps))
    return played


def states(every=1):
    return [duel for _, steps in duels() for duel, _, _ in steps][::every]


def refusal(duel, player, move):
    with pytest.raises(Refusal) as caught:
        play(duel, player, move)
    return caught.value.code


def test_every_duel_ends_with_one_loser_before_the_decks_can_run_out_twice():
    for _, steps in duels():
        last, events = steps[-1][0], [event for _, _, events in steps for event in events]
        assert [each for each in events if each["event"] == "lost"] == [events[-1]]
        assert events[-1]["player"] == 1 - last.winner
        assert last.turn <= 53
    assert {steps[-1][0].ending for _, steps in duels()} == {"life", "deck"}


def test_the_duels_reach_every_kind_of_move_and_effect():
    steps = [step for _, steps in duels() for step in steps[1:]]
    assert {move["type"] for _, move, _ in steps} == {"summon", "idea", "attack", "shadow", "end-turn"}
    assert {"reckless", "shadow"} <= {event["event"] for _, _, events in steps for event in events}
    played = [CARDS[move["card"]] for _, move, _ in steps if "card" in move]
    assert {effect.kind for card in played for effect in card.effects} == set(WORDING)


def test_no_card_is_lost_or_copied_and_nothing_lives_on_at_0():
    for decks, steps in duels():
        for duel, _, _ in steps:
            for deck, own in zip(decks, duel.players, strict=True):
                field = [each.card for each in own.minifigures]
                assert Counter(own.deck + own.hand + own.discard + field) == deck
                assert all(each.hlt > 0 for each in own.minifigures)
            assert (duel.ending == "life") == (0 in [own.life for own in duel.players])


def test_a_duel_survives_json():
    for duel in [*states(40), *[each for each in states() if each.attack][:5]]:
        stored = Duel.from_json(json.loads(json.dumps(duel.to_json(), sort_keys=True)))
        assert stored == duel
        assert view(stored, 0) == view(duel, 0) == json.loads(json.dumps(view(duel, 0)))


def test_every_listed_move_is_accepted_once_and_from_its_player_alone():
    for duel in states(5):
        before, player = duel.copy(), duel.to_move
        for move in [] if player is None else legal_moves(duel, player):
            following, _ = play(duel, player, json.loads(json.dumps(move, sort_keys=True)))
            assert refusal(duel, 1 - player, move) == "not-your-turn"
            again = "stale" if following.winner is None else "wrong-phase"
            assert refusal(following, 0, move) == refusal(following, 1, move) == again
        assert duel == before


def test_a_move_from_any_other_step_is_refused():
    for _, steps in duels():
        middle = steps[len(steps) // 2][0]
        others = [move for _, move, _ in steps[1:] if move["step"] != middle.step]
        assert {refusal(middle, middle.to_move, move) for move in others} == {"stale"}


def near_misses(duel, move):
    ids = [each.id for own in duel.players for each in own.minifigures]
    values = [
        *JUNK,
        *ids,
        *[[id] for id in ids],
        ids[:2],
        *duel.players[duel.active].hand,
        "end-turn",
        "idea",
    ]
    yield move | {"extra": 1}
    for name in move:
        yield {other: value for other, value in move.items() if other != name}
        yield from (move | {name: value} for value in values)


def test_a_move_that_is_not_listed_is_refused_and_changes_nothing():
    random, codes = Random(7), set()
    moves = [move for _, steps in duels() for _, move, _ in steps[1:]]
    for duel in (each for each in states(25) if each.winner is None):
        before, listed = duel.copy(), legal_moves(duel, duel.to_move)
        spelt = {json.dumps(move, sort_keys=True) for move in listed}
        borrowed = [move | {"step": duel.step} for move in random.sample(moves, 20)]
        for move in [*JUNK, *borrowed, *near_misses(duel, random.choice(listed))]:
            if json.dumps(move, sort_keys=True) not in spelt:
                codes.add(refusal(duel, duel.to_move, move))
        assert duel == before
    assert codes == {"invalid", "stale", "illegal-move"}


def test_a_view_is_the_same_whatever_the_hidden_cards_are():
    random = Random(7)
    for duel, player in product(states(20), (0, 1)):
        twin = duel.copy()
        twin.cards, other = CARDS, twin.players[1 - player]
        for pile in (other.hand, other.deck, twin.players[player].deck):
            pile[:] = random.choices(list(CARDS), k=len(pile))
        assert view(twin, player) == view(duel, player)
