"""The cards and the four decks. They are our own design, and are not the game's."""

from playbook.cards.card import (
    DRAGON_KNIGHTS,
    ISLANDERS,
    LION_KNIGHTS,
    NINJAS,
    OFFERING,
    RECKLESS,
    SHADOW,
    UNITED,
    Card,
    Effect,
)

PEOPLES = {
    LION_KNIGHTS: "Lion Knights",
    DRAGON_KNIGHTS: "Dragon Knights",
    NINJAS: "Ninjas",
    ISLANDERS: "Islanders",
}
united, shadow, offering = Effect(UNITED), Effect(SHADOW), Effect(OFFERING)


def reckless(amount: int) -> Effect:
    return Effect(RECKLESS, amount)


# Copies in the deck, name, Rank, ATK, HLT and effects.
MINIFIGURES: dict[str, list[tuple[int, str, int, int, int, list[Effect]]]] = {
    LION_KNIGHTS: [
        (3, "Lion Squire", 1, 4, 5, [united]),
        (3, "Lion Archer", 1, 5, 4, [united]),
        (3, "Gate Guard", 1, 3, 8, [united]),
        (3, "Lion Spearman", 1, 4, 6, [united]),
        (3, "Lion Lancer", 2, 6, 11, [united]),
        (2, "Banner Bearer", 2, 6, 12, [united]),
        (2, "Lion Queen", 3, 9, 15, [united]),
        (1, "Golden Champion", 3, 9, 14, [united, reckless(2)]),
    ],
    DRAGON_KNIGHTS: [
        (3, "Dragon Raider", 1, 4, 5, [reckless(1)]),
        (3, "Torch Runner", 1, 5, 3, [reckless(2)]),
        (3, "Axe Swinger", 1, 4, 6, [reckless(1)]),
        (3, "Cave Sentry", 1, 3, 8, [reckless(2)]),
        (3, "Dragon Rider", 2, 7, 8, [reckless(1)]),
        (2, "Ember Wizard", 2, 7, 8, [reckless(2)]),
        (2, "Dragon Lord", 3, 9, 13, [reckless(4)]),
        (1, "Smoke Warlock", 3, 8, 14, [reckless(3), shadow]),
    ],
    NINJAS: [
        (3, "Ninja Pupil", 1, 3, 6, [shadow]),
        (3, "Roof Runner", 1, 5, 3, []),
        (3, "Star Thrower", 1, 4, 6, [shadow]),
        (3, "Night Watcher", 1, 2, 8, [shadow]),
        (3, "Twin Blade", 2, 6, 9, [shadow]),
        (2, "Mist Walker", 2, 5, 11, [shadow]),
        (2, "Grand Sensei", 3, 9, 14, [shadow]),
        (1, "Crimson Ninja", 3, 8, 14, [shadow, reckless(3)]),
    ],
    ISLANDERS: [
        (3, "Pearl Diver", 1, 4, 6, [offering]),
        (3, "Canoe Scout", 1, 5, 4, [offering]),
        (3, "Drummer", 1, 3, 8, [offering]),
        (3, "Reef Fisher", 1, 4, 7, [offering]),
        (3, "Wave Rider", 2, 7, 11, [offering]),
        (2, "Star Navigator", 2, 6, 12, [offering]),
        (2, "Island Chief", 3, 10, 15, [offering]),
        (1, "Volcano Keeper", 3, 10, 14, [offering, reckless(3)]),
    ],
}

# Copies in the deck, name and effects. Those of no people are in every deck.
IDEAS: dict[str, list[tuple[int, str, list[Effect]]]] = {
    "": [
        (2, "Creativity", [Effect("draw", 2)]),
        (1, "Rebuild", [Effect("recall", reach="discard")]),
    ],
    LION_KNIGHTS: [
        (2, "Shield Wall", [Effect("toughen", 2, "friends")]),
        (2, "Royal Charge", [Effect("rally", 2, "friends")]),
        (3, "Catapult", [Effect("damage", 5, "enemy")]),
    ],
    DRAGON_KNIGHTS: [
        (2, "Dragon Breath", [Effect("damage", 2, "enemies")]),
        (3, "Forged in Fire", [Effect("sharpen", 2, "friend"), Effect("toughen", 2, "friend")]),
        (2, "Fireball", [Effect("burn", 3)]),
    ],
    NINJAS: [
        (2, "Trapdoor", [Effect("send-back", reach="enemy")]),
        (3, "Hidden Dart", [Effect("damage", 2, "enemy"), Effect("weaken", 1, "enemy")]),
        (2, "Meditation", [Effect("gain", 3), Effect("draw", 1)]),
    ],
    ISLANDERS: [
        (2, "Tidal Wave", [Effect("damage", 2, "enemies"), Effect("weaken", 1, "enemies")]),
        (3, "Coconut Feast", [Effect("toughen", 4, "friend"), Effect("gain", 2)]),
        (2, "Eruption", [Effect("sacrifice", reach="friend"), Effect("damage", 5, "enemies")]),
    ],
}


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


_COPIES = [
    (copies, Card(_key(name), name, people, rank, atk, hlt, tuple(effects)))
    for people, rows in MINIFIGURES.items()
    for copies, name, rank, atk, hlt, effects in rows
] + [
    (copies, Card(_key(name), name, people, effects=tuple(effects)))
    for people, rows in IDEAS.items()
    for copies, name, effects in rows
]
CARDS = {card.key: card for _, card in _COPIES}
# A deck is a count of copies for each card's key.
DECKS = {
    people: {card.key: copies for copies, card in _COPIES if card.people in (people, "")}
    for people in PEOPLES
}
