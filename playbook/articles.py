"""Putting "the" before a name, where English is sure to want it. Any other name stays just as it was typed."""

# The last word of a Faction's name that takes "the": a body of people, or a plural that we know.
BODIES = frozenset(
    """alliance armada army band brigade brotherhood clan coalition collective company confederacy crew cult
    dominion empire federation fleet gang guard guild horde kingdom league legion order rebellion republic
    resistance sisterhood squad swarm syndicate tribe union
    aliens bandits barbarians bears cowboys dinosaurs dragons dwarves eagles elves goblins invaders islanders
    knights lions marines ninjas orcs pirates raiders rangers rebels robots romans sharks skeletons soldiers
    spacemen tigers troopers trolls vikings warriors wizards wolves zombies""".split()  # noqa: SIM905
)
# A place takes "the" if it is one of these, alone or after plain adjectives: "the Old Mill", but "Ash Mill".
PLACES = frozenset(
    """airfield bridge castle cave caves crossroads crypt desert docks dungeon factory farm forest fort fortress
    harbor harbour island jungle lighthouse marsh mill mine mines outpost palace quarry ruins spaceport swamp
    temple tomb tower village volcano watchtower windmill woods""".split()  # noqa: SIM905
)
ADJECTIVES = frozenset(
    """abandoned ancient black broken dark deep forgotten frozen golden great haunted hidden high lost old ruined
    secret sunken""".split()  # noqa: SIM905
)


def the_faction(name: str) -> str:
    """A Faction in a sentence: "the Iron Legion", but "Mordor", "The Lions" and "Ulf’s Raiders"."""
    words = name.casefold().split()
    head = words[: words.index("of")] if "of" in words else words
    has_one = any(word in ("the", "a", "an", "my", "our") or {"'", "’"} & set(word) for word in head)
    return f"the {name}" if head and head[-1] in BODIES and not has_one else name


def the_place(name: str) -> str:
    """A place in a sentence: "the Lighthouse", but "Ash Hold"."""
    *before, last = name.casefold().split() or [""]
    return f"the {name}" if last in PLACES and ADJECTIVES.issuperset(before) else name


def opening(sentence: str) -> str:
    """With a capital, if it begins with "the". A name keeps its own first letter."""
    return f"T{sentence[1:]}" if sentence.startswith("the ") else sentence
