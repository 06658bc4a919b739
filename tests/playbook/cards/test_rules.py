"""L1 to L12, a sentence at a time."""

from collections import Counter

import pytest

from playbook.cards.card import LION_KNIGHTS, OFFERING, RECKLESS, SHADOW, UNITED, Effect
from playbook.cards.catalogue import CARDS, DECKS
from playbook.cards.moves import legal_moves
from playbook.cards.play import concede, deal, play
from playbook.refusal import Refusal
from tests.support.cards import (
    DRAGON,
    ISLANDER,
    KING,
    KNIGHT,
    LION,
    NINJA,
    PAWN,
    LaidDuel,
    broken,
    figure,
    idea,
)

MIRROR = [DECKS["ninjas"]] * 2


@pytest.mark.parametrize("first", [0, 1])
def test_l1_each_has_30_life_and_4_cards_and_the_first_player_draws(first):
    duel = deal(MIRROR, "seed", first)
    starter, other = duel.players[first], duel.players[1 - first]
    assert (duel.to_move, starter.life, other.life) == (first, 30, 30)
    assert [len(pile) for pile in (starter.hand, starter.deck, other.hand, other.deck)] == [5, 25, 4, 26]


@pytest.mark.parametrize("first", [0, 1])
def test_l12_a_fair_start_deals_the_second_player_two_more_and_changes_nothing_else(first):
    duel = deal(MIRROR, "seed", first)
    second = duel.players[1 - first]
    second.hand += [second.deck.pop(), second.deck.pop()]
    assert deal(MIRROR, "seed", first, fair_start=True) == duel


def test_l1_the_seed_alone_decides_the_shuffles_and_the_lot():
    duels = [deal(MIRROR, str(seed)) for seed in range(200)]
    assert deal([dict(reversed(MIRROR[0].items()))] * 2, "0") == duels[0]
    assert len({tuple(player.deck[:25]) for duel in duels for player in duel.players}) == 400
    assert {duel.players[0].hand[0] for duel in duels} == set(MIRROR[0])
    assert 80 < sum(duel.active for duel in duels) < 120


def test_l1_a_seed_deals_the_same_in_every_release():
    """Replays depend on it."""
    cards = {key: figure(key) for key in "abcdefgh"}
    duel = deal([dict.fromkeys(cards, 1)] * 2, "brick", cards=cards)
    assert ["".join(each.hand + each.deck) for each in duel.players] == ["fhagbced", "febadchg"]


def test_l1_only_the_first_turn_has_no_attack():
    table = LaidDuel()
    table.duel = deal([{"pawn": 30}] * 2, "seed", 0, cards={"pawn": PAWN})
    assert broken(table.summon(PAWN).attack, 1) == "L1"
    assert table.end().summon(PAWN).attack(2, 1).hlt(0) == [3]


@pytest.mark.parametrize("life, winner", [(4, None), (3, 0), (1, 0)])
def test_l1_a_player_at_0_life_has_lost(life, winner):
    table = LaidDuel([PAWN])
    table.foe.life = life
    table.attack(1)
    assert (table.duel.winner, table.foe.life) == (winner, max(life - 3, 0))


@pytest.mark.parametrize("player", [0, 1])
def test_l1_either_may_concede_even_under_attack_and_then_nothing_moves(player):
    duel, events = concede(LaidDuel([PAWN], [NINJA]).attack(1, 11).duel, player)
    assert (duel.winner, duel.attack) == (1 - player, None)
    assert events == [{"event": "lost", "player": player, "ending": "conceded"}]
    assert legal_moves(duel, 0) == legal_moves(duel, 1) == []
    for late in (lambda: concede(duel, 0), lambda: play(duel, 0, {"type": "end-turn", "step": duel.step})):
        with pytest.raises(Refusal, match="over"):
            late()


def test_l2_a_turn_begins_by_drawing_one_card():
    table = LaidDuel().end()
    assert (table.duel.to_move, table.foe.hand, len(table.foe.deck), table.me.hand) == (1, ["pawn"], 4, [])


def test_l2_no_card_is_played_after_the_first_attack():
    table = LaidDuel([PAWN], hand=[PAWN, idea(("gain", 1))]).attack(1)
    assert broken(table.summon, PAWN) == broken(table.idea) == "L2"
    assert table.end().end().summon(PAWN).idea().me.life == 31


def test_l2_a_card_that_is_not_in_hand_is_refused_alike_wherever_it_is():
    table, messages = LaidDuel(theirs=[KING]), set()
    for card in (PAWN, KING, figure("nowhere")):
        with pytest.raises(Refusal) as caught:
            table.summon(card)
        messages.add(caught.value.message)
    assert messages == {"That card is not in your hand."}


def test_l3_one_summons_a_turn():
    table = LaidDuel(hand=[PAWN, PAWN]).summon(PAWN)
    assert broken(table.summon, PAWN) == "L3"
    assert table.end().end().summon(PAWN).hlt(0) == [6, 6]


@pytest.mark.parametrize(
    "card, field, ways",
    [
        (PAWN, [PAWN], [[]]),
        (KNIGHT, [], []),
        (KNIGHT, [PAWN, KNIGHT, KING], [[1], [2], [3]]),
        (KING, [PAWN], []),
        (KING, [PAWN, PAWN, PAWN, KNIGHT, KING], [[1, 2], [1, 3], [2, 3], [4], [5]]),
    ],
)
def test_l3_each_rank_takes_its_sacrifices_and_no_more(card, field, ways):
    table = LaidDuel(field, [KNIGHT], [card])
    assert sorted(table.offered("summon", "sacrifices")) == ways
    assert broken(table.summon, card, 11) == broken(table.summon, card, 1, 4) == "L3"


def test_l3_a_sacrifice_is_discarded_and_not_destroyed():
    table = LaidDuel([PAWN, PAWN], hand=[KING]).summon(KING, 1, 2)
    assert (table.me.discard, table.me.hand, table.hlt(0), table.lives) == (["pawn"] * 2, [], [15], (30, 30))


def test_l4_any_number_of_ideas_are_played_and_discarded():
    table = LaidDuel(hand=[PAWN, *[idea(("gain", 1))] * 3]).idea().summon(PAWN).idea().idea()
    assert (table.me.life, table.me.hand, table.me.discard) == (33, [], ["idea"] * 3)


def test_l4_creativity_draws_two_cards():
    table = LaidDuel(hand=[CARDS["creativity"]]).do("idea", card="creativity", target=None)
    assert (table.me.hand, len(table.me.deck), table.me.discard) == (["pawn"] * 2, 3, ["creativity"])


def test_l5_each_attacks_once_a_turn_nothing_strikes_back_and_damage_stays():
    table = LaidDuel([PAWN], [KING, KING], [PAWN]).summon(PAWN).attack(1, 12)
    assert broken(table.attack, 1, 11) == broken(table.attack, 11, 12) == broken(table.attack, 21, 1) == "L5"
    table.attack(21, 12).end().end().attack(1, 11)
    assert (table.hlt(0), table.hlt(1), table.lives) == ([6, 6], [12, 9], (30, 30))


@pytest.mark.parametrize("rank, hlt, life", [(1, 9, 28), (2, 9, 26), (3, 9, 24), (1, 1, 28)])
def test_l5_the_destroyed_cost_twice_their_rank_and_nothing_spills_over(rank, hlt, life):
    table = LaidDuel([KING], [figure("victim", rank, hlt=hlt), PAWN]).attack(1, 11)
    assert (table.foe.discard, table.hlt(1), table.lives) == (["victim"], [6], (30, life))


def test_l6_a_direct_attack_needs_an_empty_field():
    table = LaidDuel([KING, KNIGHT], [PAWN])
    assert broken(table.attack, 2) == "L6"
    assert table.attack(1, 11).attack(2).lives == (30, 30 - 2 - 6)


def test_l7_united_knights_count_the_other_lion_knights_on_their_own_side():
    plain = figure("plain-lion", people=LION_KNIGHTS)
    table = LaidDuel([LION, LION, plain, PAWN], [LION, KING])
    assert (table.atk(0), table.atk(1)) == ([5, 5, 3, 3], [3, 9])
    assert table.attack(1, 12).hlt(1) == [6, 10]
    assert table.end().attack(12, 2).atk(0) == [4, 3, 3]


def test_l8_reckless_trades_hlt_for_atk_in_one_battle():
    table = LaidDuel([DRAGON], [KING]).attack(1, 11, reckless=True)
    assert (table.hlt(0), table.atk(0), table.hlt(1)) == ([3], [3], [10])
    table.end().end().attack(1, 11)
    assert (table.hlt(0), table.hlt(1)) == ([3], [7])


def test_l8_reckless_needs_the_effect_and_more_hlt_than_it_gives_up():
    table = LaidDuel([DRAGON, DRAGON, PAWN])
    table.me.minifigure(1).hlt, table.me.minifigure(2).hlt = 3, 2
    assert broken(table.attack, 2, reckless=True) == broken(table.attack, 3, reckless=True) == "L8"
    assert (table.attack(1, reckless=True).lives, table.hlt(0)) == ((30, 25), [1, 2, 6])


@pytest.mark.parametrize("negate, hlt, life", [(True, [3], 27), (False, [2], 30)])
def test_l9_the_defender_chooses_in_the_attackers_turn(negate, hlt, life):
    table = LaidDuel([KNIGHT], [NINJA]).attack(1, 11)
    assert (table.duel.to_move, legal_moves(table.duel, 0), table.hlt(1)) == (1, [], [8])
    assert broken(table.end) == "L9"
    table.do("shadow", negate=negate)
    assert (table.duel.to_move, table.hlt(1), table.lives) == (0, hlt, (30, life))


@pytest.mark.parametrize("hlt, life, asked", [(6, 4, True), (5, 4, False), (6, 3, False)])
def test_l9_shadow_needs_more_than_5_hlt_and_more_than_3_life(hlt, life, asked):
    table = LaidDuel([PAWN], [NINJA])
    table.foe.minifigure(11).hlt, table.foe.life = hlt, life
    table.attack(1, 11)
    assert (table.duel.to_move, table.hlt(1)) == ((1, [hlt]) if asked else (0, [hlt - 3]))


@pytest.mark.parametrize("negate, life", [(True, 27), (False, 30)])
def test_l9_the_attack_is_used_up_and_so_is_hlt_paid_for_reckless(negate, life):
    table = LaidDuel([DRAGON], [NINJA]).attack(1, 11, reckless=True).do("shadow", negate=negate)
    assert (table.hlt(0), table.hlt(1), table.foe.life) == ([3], [3], life)
    assert table.offered("attack", "attacker") == []


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_l10_an_offering_gains_twice_its_rank_beyond_30(rank):
    offered = figure("offered", rank, effects=[Effect(OFFERING)])
    assert LaidDuel([offered], hand=[KNIGHT]).summon(KNIGHT, 1).lives == (30 + 2 * rank, 30)


def test_l10_each_sacrifice_counts_and_being_destroyed_does_not():
    assert LaidDuel([ISLANDER, ISLANDER], hand=[KING]).summon(KING, 1, 2).lives == (34, 30)
    assert LaidDuel([KING], [ISLANDER]).attack(1, 11).lives == (30, 28)


def test_l11_a_minifigure_may_have_several_effects():
    effects = [Effect(UNITED), Effect(RECKLESS, 2), Effect(SHADOW), Effect(OFFERING)]
    table = LaidDuel([figure("marvel", hlt=9, effects=effects), LION], [KING], [KNIGHT])
    table.attack(1, 11, reckless=True).end().attack(11, 1).do("shadow", negate=True)
    assert (table.hlt(0), table.hlt(1)) == ([2, 6], [9])
    assert table.end().summon(KNIGHT, 1).me.life == 30 - 3 + 2


def test_l11_an_empty_deck_loses_only_when_a_card_must_be_drawn():
    table = LaidDuel()
    table.foe.deck = ["pawn"]
    assert table.end().end().duel.winner is None
    assert (table.end().duel.winner, table.duel.ending) == (0, "deck")


@pytest.mark.parametrize("left, winner", [(2, None), (1, 1), (0, 1)])
def test_l11_an_idea_can_draw_from_an_empty_deck(left, winner):
    table = LaidDuel(hand=[idea(("draw", 2))])
    table.me.deck = ["pawn"] * left
    assert (table.idea().duel.winner, len(table.me.hand)) == (winner, left)


@pytest.mark.parametrize(
    "people, own",
    [("lion-knights", UNITED), ("dragon-knights", RECKLESS), ("ninjas", SHADOW), ("islanders", OFFERING)],
)
def test_l11_each_deck_has_30_cards_of_all_ranks_and_mostly_its_own_effect(people, own):
    cards = [CARDS[key] for key in Counter(DECKS[people]).elements()]
    figures = [card for card in cards if card.rank]
    assert len(cards) == 30
    assert max(DECKS[people].values()) <= 3
    assert {card.rank for card in cards} == {0, 1, 2, 3}
    assert sum(bool(card.effect(own)) for card in figures) > len(figures) / 2
    assert all(card.atk > 0 and card.hlt > 0 for card in figures)


def test_the_decks_hold_every_card_and_at_least_twelve_different_ideas():
    ideas = [card for card in CARDS.values() if not card.rank]
    assert {key for deck in DECKS.values() for key in deck} == set(CARDS)
    assert len({card.effects for card in ideas}) == len({card.text for card in ideas}) == len(ideas) >= 12
