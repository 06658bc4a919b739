"""Finding the figures in a line, each with the word that says what it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from factions.lists.figures import EACH, HEADS, INCHES, MONEY, NUMBER

STAT_WORDS = {
    "action": "action(?: die)?|skill",
    "move": "move(?:ment)?|mv|speed",
    "armor": "armou?r",
    "power": "power",
    "use": "use",
    "range": "range|rng",
    "damage": "damage|dmg",
}
_IS = r" ?(?:[:=]|[-–—](?= ))? ?"
_WHOLE = r"(?![\d¼½¾⁄]|[./]\d)"  # the figure does not go on
_MONEY = rf" ?{MONEY}(?!\w)"
_NO_PRICE = rf"{_WHOLE}(?!{_MONEY}| ?cp\b|[x×](?!\w))"
_ROLL = (
    rf"(?:[+]?(?:\d{{0,2}}d\d{{1,3}}|{NUMBER})(?:(?:[+−]| [+] )\d{{0,2}}d?\d{{1,2}})?{_NO_PRICE}(?: ?{INCHES})?"
    r"(?: (?:fire|explosive|flying|flight|[-−] distance)\b)?|CC\b)"
)
_ANY_STAT = "|".join(STAT_WORDS.values())
_EACH = rf",? ?\(?{EACH}\)?"
_IN_ALL = r"(?:(?:in )?total|in all|altogether|for (?:all|both|the lot))\b(?! ?:? ?\d)"
_COST = r"(?:costs?|price|points|pts)"
_FIGURE = rf"(?P<it>-?{NUMBER}){_WHOLE}(?! ?cp\b)"
_PLAIN = rf"(?P<it>{NUMBER})"

# At each place in a line, the first of these that fits is taken.
PATTERNS = [
    ("cp", rf"(?:(?:value|{_COST}){_IS})?{_PLAIN} ?cps?\b(?:{_EACH})?"),
    ("cp", rf"cps?{_IS}{_PLAIN}"),
    ("size", rf"(?:size|sz\.?){_IS}(?P<it>-?{NUMBER}){_NO_PRICE}(?: ?{INCHES})?"),
    ("count", rf"(?:count|qty\.?|quantity|amount|number){_IS}[x×]?(?P<it>-?{NUMBER}){_NO_PRICE}"),
    ("command_die", r"command(?: die)? ?:? ?1?d(?P<it>\d{1,2})\b"),
    *((stat, rf"(?:{words}){_IS}(?P<it>{_ROLL})") for stat, words in STAT_WORDS.items()),
    *(
        (stat, rf"(?:{words}) ?: ?(?P<it>[^\W\d¼½¾][^,;|()\d:]{{0,40}})(?=[,;|()]|$)")
        for stat, words in STAT_WORDS.items()
    ),
    *(
        (stat, rf"(?P<it>{_ROLL}) (?:of )?(?:{words})(?=[,;|)/.]| [-–—(]|$| \d+\W? (?:{_ANY_STAT}))")
        for stat, words in STAT_WORDS.items()
    ),
    ("total", rf"(?:total(?: (?:value|{_COST}))?{_IS}|= ?){_FIGURE}(?:{_MONEY})?(?!{_MONEY}|{_EACH})"),
    ("total", rf"{_PLAIN}(?:{_MONEY})? {_IN_ALL}"),
    (
        "each",
        rf"(?:(?:value|worth|{_COST}){_IS}|at |for )?{_PLAIN}(?:{_MONEY}| ?{INCHES})?{_EACH}(?! ?:? ?\d)",
    ),
    ("each", rf"(?:@|(?:(?:value|{_COST}) )?each{_IS}) ?{_FIGURE}(?:{_MONEY})?(?:{_EACH})?"),
    ("each", rf"{_PLAIN}{_MONEY}{_EACH}"),
    ("worth", rf"(?:value|worth|unit inches){_IS}{_FIGURE}(?:{_MONEY}| ?{INCHES})?"),
    ("price", rf"(?:{_COST}|[üű]){_IS}{_FIGURE}(?:{_MONEY})?(?! ?(?:{_IN_ALL}))"),
    ("price", rf"(?:at |for )?{_PLAIN}{_MONEY}"),
    ("inches", rf"{_PLAIN} ?(?:[\"″”]|''|’’|(?:inch(?:es)?|in\.?)(?= ?(?:[,;)\]|/–—-]|\d|$)))"),
    ("heads", rf"(?P<it>\d{{1,9}}) {HEADS}(?=[,;|)/]| [-–—(@]|$)"),
    ("count", rf"[x×*] ?(?P<it>\d{{1,9}})(?!\w|[./]\d|{_MONEY}| ?cp\b|,\d{{1,2}}{_MONEY})"),
    ("count", r"(?P<it>\d{1,9}) ?[x×](?![\w-])"),
    ("die", r"1?d(?P<it>4|6|8|10|12)(?![\w+])"),
    (
        "bare",
        rf"(?:(?<=[(\[:,;|])|(?<=[(\[:,;|–—-] )|(?<= [-–—])){_PLAIN}(?= ?[)\];|]|\.?$|, |,\D| [(\[–—-])",
    ),
]
TOKEN = re.compile(
    r"(?=\S)(?:(?<![\w.])|(?=[×@=]))(?:"
    + "|".join(pattern.replace("<it>", f"<it{at}>") for at, (_, pattern) in enumerate(PATTERNS))
    + ")",
    re.I,
)
LEADING_COUNT = re.compile(
    rf"({NUMBER}) ?(?:[×*] ?|[xX](?: |$)|x(?=[A-ZÀ-Þ]))|[xX×] ?(\d+) |[(\[]x?(\d+)x?[)\]] |({NUMBER})(?: of|:)? "
)


class Token(NamedTuple):
    key: str
    text: str  # the figure alone
    start: int
    end: int


def tokens_in(line: str) -> Iterator[Token]:
    start = 0
    if lead := LEADING_COUNT.match(line):
        first = TOKEN.match(line)
        # "4 Minifigs" are units, and "4 Ü" is a price.
        if not first or first.end() <= lead.end() or _key(first) == "heads":
            start = lead.end()
            yield Token("count", next(filter(None, lead.groups())), 0, start)
    for found in TOKEN.finditer(line, start):
        yield Token(_key(found), found[found.lastgroup or 0].strip(), *found.span())


def _key(found: re.Match[str]) -> str:
    return PATTERNS[int((found.lastgroup or "").removeprefix("it"))][0]
