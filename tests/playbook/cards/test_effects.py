"""Each kind of effect that an Idea may have (L4), and what a card says of it."""

import pytest

from playbook.cards.card import OFFERING, RECKLESS, SHADOW, UNITED, WORDING
from playbook.cards.catalogue import CARDS
from tests.support.cards import DRAGON, ISLANDER, KING, KNIGHT, NINJA, PAWN, LaidDuel, broken, idea


def holding(*effects):
    return LaidDuel([PAWN, PAWN], [KNIGHT, KNIGHT], [idea(*effects)], discard=[KING])


def seen(table):
    me, foe = table.me, table.foe
    return {
        "lives": table.lives,
        "hlt": table.hlt(0) + table.hlt(1),
        "atk": table.atk(0) + table.atk(1),
        "hands": (me.hand, foe.hand),
        "discards": (me.discard, foe.discard),
    }


# An effect, its target, and all that it changes.
EFFECTS = [
    (("draw", 3), None, {"hands": (["pawn"] * 3, [])}),
    (("gain", 4), None, {"lives": (34, 30)}),
    (("burn", 4), None, {"lives": (30, 26)}),
    (("damage", 4, "enemy"), 12, {"hlt": [6, 6, 10, 6]}),
    (("damage", 4, "enemies"), None, {"hlt": [6, 6, 6, 6]}),
    (("toughen", 2, "friend"), 2, {"hlt": [6, 8, 10, 10]}),
    (("toughen", 2, "friends"), None, {"hlt": [8, 8, 10, 10]}),
    (("sharpen", 2, "friend"), 1, {"atk": [5, 3, 6, 6]}),
    (("rally", 2, "friends"), None, {"atk": [5, 5, 6, 6]}),
    (("weaken", 2, "enemy"), 11, {"atk": [3, 3, 4, 6]}),
    (("weaken", 9, "enemies"), None, {"atk": [3, 3, 0, 0]}),
    (("send-back", 0, "enemy"), 11, {"hlt": [6, 6, 10], "atk": [3, 3, 6], "hands": ([], ["knight"])}),
    (
        ("sacrifice", 0, "friend"),
        1,
        {"hlt": [6, 10, 10], "atk": [3, 6, 6], "discards": (["king", "pawn", "idea"], [])},
    ),
    (("recall", 0, "discard"), "king", {"hands": (["king"], []), "discards": (["idea"], [])}),
]


@pytest.mark.parametrize("effect, target, changes", EFFECTS, ids=str)
def test_an_effect_changes_what_it_says_and_nothing_else(effect, target, changes):
    assert seen(holding(effect).idea(target)) == seen(holding().idea()) | changes


def test_every_kind_is_tried_and_is_on_a_card_of_its_own_sort():
    peoples = {UNITED, RECKLESS, SHADOW, OFFERING}
    assert {effect[0] for effect, *_ in EFFECTS} == WORDING.keys() - peoples
    for card in CARDS.values():
        assert all((each.kind in peoples) == bool(card.rank) for each in card.effects)
        assert len({each.reach for each in card.effects} & {"friend", "enemy", "discard"}) <= 1


@pytest.mark.parametrize(
    "effect, targets",
    [
        (("toughen", 1, "friend"), [1]),
        (("damage", 1, "enemy"), [11]),
        (("recall", 0, "discard"), ["king"]),
    ],
)
def test_an_idea_that_picks_needs_something_to_pick(effect, targets):
    card = idea(effect)
    table = LaidDuel([PAWN], [PAWN], [card], discard=[KING, KING, card])
    assert table.offered("idea", "target") == targets
    assert broken(table.idea) == broken(table.idea, "idea") == broken(LaidDuel(hand=[card]).idea) == "L4"


def test_a_rally_ends_with_the_turn_and_a_sharpening_stays():
    table = holding(("rally", 2, "friends"), ("sharpen", 1, "friend")).idea(1).attack(1, 11)
    assert (table.hlt(1), table.end().atk(0)) == ([4, 10], [4, 3])


def test_an_idea_destroys_as_an_attack_does_and_shadow_cannot_negate_it():
    table = LaidDuel(theirs=[NINJA, KNIGHT, KING], hand=[idea(("damage", 10, "enemies"))]).idea()
    assert (table.duel.to_move, table.hlt(1), table.lives) == (0, [5], (30, 24))


def test_a_later_effect_passes_over_a_target_that_has_gone():
    table = holding(("damage", 10, "enemy"), ("weaken", 1, "enemy")).idea(11)
    assert (table.atk(1), table.foe.discard) == ([6], ["knight"])


def test_an_idea_stops_when_somebody_loses():
    table = holding(("damage", 10, "enemies"), ("draw", 9))
    table.foe.life = 4
    table.idea()
    assert (table.duel.winner, table.hlt(1), table.me.hand) == (0, [10], [])
    assert table.events[-1] == {"event": "lost", "player": 1, "ending": "life"}


def test_a_minifigure_that_is_sent_back_returns_as_printed():
    card = idea(("damage", 2, "enemy"), ("weaken", 2, "enemy"), ("send-back", 0, "enemy"))
    table = LaidDuel(theirs=[DRAGON], hand=[card]).idea(11).end().summon(DRAGON)
    assert (table.hlt(1), table.atk(1), table.lives) == ([5], [3], (30, 30))


def test_an_ideas_sacrifice_is_an_offering_too():
    assert LaidDuel([ISLANDER], hand=[idea(("sacrifice", 0, "friend"))]).idea(1).lives == (32, 30)


@pytest.mark.parametrize(
    "card, text",
    [
        (idea(("gain", 3), ("draw", 1)), "Gain 3 Life. Draw 1 card."),
        (
            idea(("damage", 3, "enemy"), ("weaken", 1, "enemy")),
            "One enemy Minifigure loses 3 HLT. It also loses 1 ATK.",
        ),
        (DRAGON, "Reckless 2: when it attacks, it may give up 2 HLT for 2 more ATK in that battle."),
    ],
)
def test_a_card_says_what_it_does(card, text):
    assert card.text == text
