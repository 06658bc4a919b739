"""Words that hint at what a line is. One that is missing here costs a warning, and never a wrong unit."""

import re

from factions.lists.figures import WORDS

GEAR = {
    "weapons": "sword longsword broadsword greatsword blade sabre saber lightsaber katana cutlass rapier scimitar "
    "dagger knife knives axe battleaxe hatchet mace club hammer warhammer flail whip wand spear pike lance "
    "halberd javelin trident pitchfork scythe bow longbow shortbow crossbow sling gun pistol revolver rifle "
    "carbine musket shotgun autogun flamegun handgun minigun machinegun smg mg blaster laser phaser bazooka "
    "launcher flamethrower grenade bomb rocket missile torpedo torpedoes claw bite teeth tusk breath chainsaw "
    "bayonet weapon cannon turret mortar",
    "equipment": "shield armor armour helmet helm chainmail barding cloak cape jetpack backpack radio binoculars "
    "scope medkit medikit kit toolkit tool wrench banner flag rope ammo ammunition arrow quiver thruster wings "
    "wheel tread sensor potion saddle boot torch shovel parachute",
    "specialties": "ego pathfinding tracking harassment aiming sniping compensating horsemanship driving gunnery "
    "assistance aptitude ker-triage training coordination inspiration megalomania stealth flying deflection",
}
GEAR_BY_WORD = {word: where for where, words in GEAR.items() for word in words.split()}
LISTS = {
    "weapons": "weapons?|armament|arms|attacks?",
    "equipment": "equipment|gear|wargear|items?|loadout|kit|upgrades?",
    "specialties": "special(?:i?ty|i?ties|s| rules?)?|abilit(?:y|ies)|skills|traits?|magik|magic",
    "notes": "notes?|description|clich[eé]|fluff",
}
ROLES = {
    "hero": "hero|heroine|heroic ego",
    "scout": "scouts?|pathfinding(?:/tracking)?",
    "command_die": "command(?:ers?| specialists?)?|officers?|(?:great )?leader|coordination|inspiration"
    "|strategic intervention|megalomania",
}
ROLE = re.compile("|".join(f"(?:an? |the )?(?P<{role}>{words})" for role, words in ROLES.items()), re.I)

# "Infantry", "Army of the North" and "Squad 2", but not "Army Medic" or "Squad Leader".
GROUP = re.compile(
    r"\b(?:army|armies|list|roster|forces?|legion|horde|host|warband|clan|empire|kingdom|alliance|fleet|company"
    r"|platoon|regiment|battalion|brigade|division|detachment|garrison|squads?|squadron|section|infantry|cavalry"
    r"|artillery|vehicles|troops|units|minifigs|heroes|characters|leaders|specialists|support|reserves?|elites"
    r"|monsters|creatures|creations|machines|aircraft|hq|core|allies|reinforcements)\b"
    r"(?! (?!(?:of|for|list|one|two|three|alpha|beta|bravo|[a-z]|i+)\b)[a-z])",
    re.I,
)
_SUM = r"(?:(?:sub|grand)[ -]?)?(?:totals?|sum|spent|summe|gesamt|totaal|totalt|totale|razem|итого|altogether|in all)"
_OF = (
    r"(?:army|cost|value|points|pts|units?|count|inches|size|spent|used|is|of"
    r"|[üűu]|minifigs|models|(?:for|of) [^\d:]+)"
)
TOTAL = re.compile(
    rf"\W*(?:(?:[\w'’-]+ ){{0,4}}{_SUM}|(?:army|list) (?:cost|value|points))(?: {_OF}){{0,3}}"
    rf"(?: ?\([^\d()]*\))?[^\w,]*(?:$|(?=[\d¼½¾])|(?<=[:=,(] )|(?<=[:=,(])|,)",
    re.I,
)
PART_TOTAL = re.compile(r"sub|\w (?<!grand )(?<!army )(?<!the )total|total (?:for|of) ", re.I)
# Figures about the player's purse, and not about the units.
PURSE = re.compile(
    r"\b(?:remaining|remainder|left ?over|left|unspent|spare|budget|limit|balance|available|treasury)\b"
    r"(?! (?!(?:is|of|to|for|points|budget)\b)[a-z]{2})",
    re.I,
)
ABOUT_THE_LIST = re.compile(
    r"(?:player|faction|army(?: name)?|author|date|round|campaign|title|by) ?[:,]", re.I
)
CHAT = re.compile(
    r"(?:i|we|here|hi|hey|hello|thanks|thank you|cheers|see you|good luck|p\.?s|edit|let me|this is|that|what|please"
    r"|sent from|posted)(?![\w-])|https?://",
    re.I,
)
# In a name, these suggest that a figure or a second unit was written in words.
NO_NAME = re.compile(
    rf"\b(?:free|half(?![\w-])|each|apiece|pairs? of|couple|size|costs?|points|pts|or|maybe|optional|dead|destroyed"
    rf"|sold|removed|(?:sub)?totals?"
    rf"|twice|(?:and|plus|with|&) (?:an?|the|his|her)|(?<!^)(?:{'|'.join(WORDS)})(?![\w-]))\b"
    r"|[,;+?|=]| [üű](?: |$)",
    re.I,
)
# "501st", "4x4", "T-34" and "Mk2" are names. "S2" and "x12" are not.
NUMBERED_NAME = re.compile(r"\d+(?:st|nd|rd|th)|[468]x[468]|(?![SXUVQ]\d+$)(?:[A-Z]{1,4}-?|Mk\.?)\d[A-Z\d-]*")


def gear_in(name: str) -> str:
    """Where on a card the thing goes, by its last word. Nothing, if it is not known for gear."""
    words = re.sub(r"\(.*|\b1?d\d+|[!.]", "", name.lower()).split() or [""]
    return GEAR_BY_WORD.get(words[-1]) or GEAR_BY_WORD.get(words[-1].removesuffix("s"), "")


def role_in(name: str) -> str:
    found = ROLE.fullmatch(re.sub(r" ?\(.*", "", name))
    return (found.lastgroup or "") if found else ""
