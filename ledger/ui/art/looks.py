"""Which drawing stands for a unit. It goes by English words in the names, and is only ever a picture."""

import re
from functools import lru_cache


def by_word(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, each in words.items() for word in each.split()}


PEOPLES = by_word(
    knight="knight sir squire paladin crusader templar kingdom royal king queen spearman swordsman pikeman",
    pirate="pirate buccaneer corsair swabbie sailor privateer deckhand",
    ninja="ninja samurai shinobi sensei ronin assassin shogun",
    spacer="space spaceman astronaut alien martian galactic cosmic clone stormtrooper jedi",
    soldier="soldier commando sniper rifleman paratrooper platoon police sergeant",
    raider="viking barbarian raider berserker orc goblin bandit horde dwarf",
    islander="islander",
)
# A Faction whose names say nothing dresses to suit its emblem. The rest are knights.
EMBLEMS = by_word(
    pirate="skull anchor",
    ninja="star moon",
    spacer="rocket bolt",
    soldier="gear",
    raider="flame dragon paw",
    islander="shell fish sun",
)
SHOOTERS = by_word(
    shooter="archer bow bowman longbow longbowman crossbow crossbowman musket musketeer gun gunner rifle "
    "rifleman sniper marksman thrower slinger hunter heavy trooper"
)
SMALL = by_word(
    wizard="wizard witch mage sorcerer sorceress warlock necromancer shaman druid",
    robot="robot bot medibot droid android cyborg",
    skeleton="skeleton zombie undead ghost",
    bird="bird parrot eagle hawk falcon owl raven crow bat",
    beast="beast dog hound wolf cat rat",
)
LARGE = SMALL | by_word(
    rider="rider horse horseman cavalry lancer knight steed chariot",
    dragon="dragon wyvern drake dinosaur rex serpent hydra",
    beast="lion tiger bear monster elephant",
    giant="giant troll ogre golem",
    catapult="catapult trebuchet ballista onager",
    cannon="cannon artillery mortar howitzer gun turret",
    wagon="wagon cart ram carriage",
    ship="ship boat galleon longship frigate sloop raft canoe",
    car="car rover jeep truck buggy bike motorbike van",
    tank="tank apc panzer",
    plane="plane aircraft biplane jet helicopter glider kite flyer bomber",
    spaceship="spaceship starship starfighter saucer ufo shuttle speeder hover hovercraft",
    walker="walker mech mecha robot titan",
    tower="tower fort bunker castle",
)
# What a people's large units are, when their names do not say: at Size 2 or 3, and above.
ENGINES = {
    "knight": ("rider", "catapult"),
    "pirate": ("cannon", "ship"),
    "ninja": ("wagon", "dragon"),
    "spacer": ("car", "spaceship"),
    "soldier": ("car", "tank"),
    "raider": ("beast", "dragon"),
    "islander": ("beast", "ship"),
}


def said(name: str, meanings: dict[str, str]) -> str | None:
    """What its last known word means, since that is the noun: a Dragon Rider is a rider."""
    for word in reversed(re.findall("[a-z]+", name.lower())):
        for form in (word, word.removesuffix("s"), word.removesuffix("es"), word.replace("men", "man")):
            if form in meanings:
                return meanings[form]
    return None


def people_of(name: str, faction_name: str, emblem: str) -> str:
    return said(name, PEOPLES) or said(faction_name, PEOPLES) or EMBLEMS.get(emblem, "knight")


@lru_cache(maxsize=2048)
def look_of(name: str, people: str, size: int, *, hero: bool = False, leads: bool = False) -> str:
    """A key of `ledger.ui.art.units.DRAWINGS`."""
    if size > 1:
        return said(name, LARGE) or ENGINES[people][size > 3]
    if look := said(name, SMALL):
        return look
    return f"{people}-{'hero' if hero else 'leader' if leads else said(name, SHOOTERS) or 'fighter'}"
