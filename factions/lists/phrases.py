"""What a typed line says. Every word and figure of it ends up somewhere, or in a warning."""

import re

from factions.lists.figures import DIGIT, HEADS, MONEY, NUMBER, WORDS, amount_or_none
from factions.lists.lines import BODY_STATS, PRICES, UNNAMED_WEAPON, WEAPON_STATS, Doubt, Said
from factions.lists.tokens import Token, tokens_in
from factions.lists.vocabulary import LISTS, NO_NAME, NUMBERED_NAME, gear_in, role_in

YES = "yes"
ITS_ACTION_DIE = "action"  # a Specialist's command die, until his stats are known
SHORTEST_MOVE = 5  # inches: from here on, a length may well be no Size
PUNCTUATION = " ,;:|/–—-@="
LABEL = re.compile("|".join(rf"\b(?P<{where}>{words}) ?:" for where, words in LISTS.items()), re.I)
_UNITS_OWN = r"\b(?:action|move|armou?r|power|value|cost) ?:"
END_OF_LIST = re.compile(_UNITS_OWN, re.I)
END_OF_INLINE_LIST = re.compile(rf"{_UNITS_OWN}|[|;]|(?:,| [-–—]) (?=size\b|{NUMBER} ?{MONEY}(?!\w))", re.I)
BETWEEN_ITEMS = re.compile(r"[,;|]| [+&/] | and ", re.I)
AFTER_NAME = re.compile(r"[,;:|(\[]| [-–—+/] | (?=(?:armed |equipped )?with |w/)", re.I)
WITH = re.compile(r"^(?:(?:armed |equipped )?with |w/ ?|and |[+&] ?)?(?:an? )?", re.I)
COUNT_IN_WORDS = re.compile(rf"({'|'.join(WORDS)}) (?:[x×] )?", re.I | re.ASCII)
ANSWERED = re.compile(r"(hero|scout|deflection) ?: ?(?:(yes|true|y)|no|false|n)", re.I)
OUT_OF = re.compile(rf"([\d¼½¾])(?: ?{MONEY})? ?(?:/|(?:out )?of) ?\d{{2,9}}(?: ?{MONEY}(?!\w))?", re.I)
PRICE = re.compile(rf"{NUMBER} ?(?:{MONEY}|cp)(?!\w)", re.I)


def read_phrase(line: str) -> Said:
    line = re.sub(r"^(?:unit name|name|unit) ?: ?", "", line, flags=re.I)
    labels = list(LABEL.finditer(outside_brackets(line)))
    head, lists = line[: labels[0].start()] if labels else line, []
    ending = END_OF_INLINE_LIST if head else END_OF_LIST
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(line)], strict=False):
        body = line[label.end() : end]
        cut = None if label.lastgroup == "notes" else ending.search(outside_brackets(body))
        lists.append((label.lastgroup or "", body[: cut.start()] if cut else body))
        head += f" {body[cut.start() :]}" if cut else ""
    said = _read_figures(head.strip())
    for where, body in lists:
        add_gear(said, body, where)
    return said


def read_total(line: str) -> Said:
    """A line that is known for a total: "Total: 16 units, 14/20Ü", or "Total: 10 + 4 = 14"."""
    said, line = Said(), line.rpartition("=")[2] if DIGIT.search(line.rpartition("=")[2]) else line
    if heads := re.search(rf"(\d+) {HEADS}\b(?! inch)", line, re.I) or re.search(
        rf"\b(?:{HEADS}|count) ?:? ?(\d+)(?!\d|[.,]\d| ?{MONEY}\b)", line, re.I
    ):
        said.figures["heads"], line = heads[1], line.replace(heads[0], "")
    line = OUT_OF.sub(r"\1", line)
    if old := re.search(rf"({NUMBER}) ?cp\b", line, re.I):
        said.unused.append(in_cp(old[1]))
    elif total := re.search(rf"({NUMBER}) ?{MONEY}(?!\w)", line, re.I) or re.search(
        rf"(?<![\w.])({NUMBER})(?!\w)", line
    ):
        said.figures["total"] = total[1]
        rest = line[total.end() :]
        if DIGIT.search(rest):
            said.unused.append(_not_used(rest.strip(PUNCTUATION + "()")))
    elif DIGIT.search(line):
        said.unused.append(_not_used(line))
    return said


def add_gear(said: Said, text: str, where: str = "") -> None:
    """Put a list of things on the card. Their Sizes and prices are their own, and not the unit's."""
    if where == "notes":
        things = [text.strip(PUNCTUATION)]
    else:
        things = []
        for item in items_in(text):
            if things and not _read_figures(item).name:
                things[-1] += f", {item}"
            else:
                things.append(item)
    for thing in things:
        if thing.lower() in ("", "none", "n/a") or add_role(said, thing, keep=where == "specialties"):
            continue
        if price := PRICE.search(thing):
            said.unused.append(f"The price in “{thing[:40]}”, {price[0]}, was not added to the unit’s value.")
        if where == "notes":
            said.note(where, thing)
        else:
            _add_thing(said, thing, where)


def add_role(said: Said, text: str, keep: bool = False) -> bool:
    """Whether the text only marks the unit: as a Hero, a Scout, a Specialist, or with Deflection."""
    if answered := ANSWERED.fullmatch(text):
        return not answered[2] or add_role(said, answered[1])
    if text.lower() in ("deflection", "has deflection"):
        said.stats["deflection"] = YES
        return True
    die = re.search(r" ?:? \(?1?d(\d+)\)?$", text, re.I)
    if role := role_in(text[: die.start()] if die else text):
        # In "Coordination (1d8)" the die is the specialty's, and not the unit's.
        own = die[1] if die and text.lower().startswith("command") else ITS_ACTION_DIE
        said.roles.setdefault(role, own if role == "command_die" else YES)
    return bool(role) and not keep


def in_cp(figure: str) -> str:
    return f"{figure[:20]}CP is a price of the 2010 edition, and was not used. Give the value in Ü."


def outside_brackets(text: str) -> str:
    """The text with all that is in brackets blotted out, so that places in it stay the same."""
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda found: "_" * len(found[0]), text)


def items_in(text: str) -> list[str]:
    cuts = [edge for found in BETWEEN_ITEMS.finditer(outside_brackets(text)) for edge in found.span()]
    edges = [0, *cuts, len(text)]
    items = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [bare for item in items if (bare := WITH.sub("", item.strip(PUNCTUATION + ".")))]


def _add_thing(said: Said, thing: str, where: str) -> None:
    own = _read_figures(thing)
    count, lead = own.figures.get("count"), next(tokens_in(thing), None)  # "one sword" has no token
    if count in ("1", said.count) and lead and (lead.key, lead.text) == ("count", count):
        thing = f"{thing[: lead.start]}{thing[lead.end :]}".strip() or thing  # one each
        own.figures.pop("count")
    if not any(weapon["name"] == UNNAMED_WEAPON for weapon in own.weapons):
        said.note(where or gear_in(own.name) or "equipment", thing)
        return
    name = (f"{own.count} × " if own.count else "") + (own.name or UNNAMED_WEAPON)
    name += f", Size {own.figures['size']}" if "size" in own.figures else ""
    first, *others = sorted(own.weapons, key=lambda weapon: weapon["name"] != UNNAMED_WEAPON)
    rest = [*own.bare, *(f"{stat.capitalize()} {text}" for stat, text in own.stats.items())]
    rest += [item for items in own.lists.values() for item in items]
    said.weapons += [first | {"name": name} | ({"notes": ", ".join(rest)} if rest else {}), *others]


def _read_figures(line: str) -> Said:
    said, tokens = Said(), [token for token in tokens_in(line) if not _counts_gear(token, line)]
    if not any(token.key in ("count", "heads") for token in tokens) and (word := COUNT_IN_WORDS.match(line)):
        said = _read_figures(f"{WORDS[word[1].lower()]}x {line[word.end() :]}")
        said.doubts.append(Doubt(f"“{word[1]}” was read as a count, and not as part of the name.", ["count"]))
        return said
    # "Move: 10" over water" has no name, but "Size 3 Tank" has.
    nameless = bool(tokens) and tokens[0].start == 0 and _opens_details(line, tokens)
    at = 0
    for token in [*tokens, None]:
        piece = line[at : token.start if token else None]
        after_gear = _add_words(said, piece, nameless)
        if token:
            _add_token(said, token, line, piece, after_gear)
            at = token.end
    _doubt_name(said, line, tokens)
    return said


def _counts_gear(token: Token, line: str) -> bool:
    """As the 2x of "Tank, 2x Machine Gun" does."""
    if token.key != "count" or not token.start or not line[token.start].isdigit():
        return False
    return bool(gear_in(re.split(r"[,;:()\d]| and | [-–—+] ", line[token.end :], maxsplit=1)[0]))


def _opens_details(line: str, tokens: list[Token]) -> bool:
    if any(token.key == "count" for token in tokens[1:]):
        return False
    return tokens[0].key in (*BODY_STATS, *WEAPON_STATS) or bool(
        re.match(r"[a-z ]+:", line[: tokens[0].end], re.I)
    )


def _add_words(said: Said, piece: str, nameless: bool) -> bool:
    """Take the words between two figures. Says whether they end in gear, which the next figure may be about."""
    words = piece.lstrip(PUNCTUATION + ")].").rstrip(PUNCTUATION + "([+~")
    if not re.search(r"[^\W_]", words):
        return False
    if ANSWERED.fullmatch(words):
        return not add_role(said, words)
    if not said.name and not nameless:
        said.name, words = _name_and_rest(words)
        add_role(said, said.name)
    known = False
    for item in _loose_items(words):
        known = _is_gear(item)
        if add_role(said, item, keep=known) or item.lower() in ("each", "stats"):
            known = False
        elif known:
            _add_thing(said, item, "")
        elif said.name.lower() in ("hero", "heroine"):
            said.name = item
        else:
            said.note("notes", item)
            if DIGIT.search(item):
                said.unused.append(_not_used(item))
            elif not nameless:
                said.doubts.append(Doubt(f"“{item[:40]}” was read as a note for its card.", ["name"]))
    return known and not re.search(r"[,;|)]\W*$", piece)


def _loose_items(words: str) -> list[str]:
    return items_in(re.sub(r"[()\[\]]| [-–—] ", ",", words))


def _is_gear(item: str) -> bool:
    return bool(gear_in(item)) and not DIGIT.search(re.sub(r"^\d+ ?x? ", "", item))


def _name_and_rest(words: str) -> tuple[str, str]:
    """A name ends where gear or a role begins, or at a bracket that holds a figure."""
    if titled := re.fullmatch(r"(.+) the (hero(?:ine)?)", words, re.I):
        return titled[1], titled[2]
    for cut in list(AFTER_NAME.finditer(words))[:6]:
        name, rest = words[: cut.start()].strip(), words[cut.start() :]
        unclosed = rest[0] in "([" and outside_brackets(rest)[0] != "_"
        known = (_is_gear(item) or role_in(item) for item in _loose_items(rest))
        inside = name.count("(") > name.count(")")
        if name and not inside and (unclosed or role_in(name) == "hero" or all(known)):
            return name, rest
    if words[0] in "([" and not re.search(r"[)\]].", words):
        return words.strip("()[]"), ""
    return (words if "(" in words or "[" in words else words.rstrip(")]")), ""


def _add_token(said: Said, token: Token, line: str, before: str, after_gear: bool) -> None:
    key, text, written = token.key, token.text, line[token.start : token.end].strip()
    if key == "cp":
        said.unused.append(in_cp(text))
    elif key == "command_die" or (key == "die" and said.roles.get("command_die") == ITS_ACTION_DIE):
        said.roles["command_die"] = text
    elif key == "die":
        said.note("notes", written)
        said.unused.append(_not_used(written))
    elif key in WEAPON_STATS:
        said.arm(key, text)
    elif key == "bare":
        said.bare.append(text)
    elif key == "price" and key in said.figures and "total" not in said.figures:
        # "1Ü (10Ü)" is for each and for all, which the row's own check bears out or not.
        low, high = sorted([said.figures[key], text], key=lambda each: amount_or_none(each) or 0)
        said.figures |= {"each": low, "total": high}
        del said.figures[key]
    else:
        said.put("size" if key == "inches" else key, text)
    if key == "inches" and (after_gear or (amount_or_none(text) or 0) >= SHORTEST_MOVE):
        answers = {f"Size {text}": {"size": text}, "Size 1": {"size": "1"}}
        said.doubts.append(
            Doubt(f"{written} was read as its Size, but may be a Move or a Range.", ["size"], answers)
        )
    elif after_gear and key in ("size", "count", "price", "worth"):
        cell = "value" if key in PRICES else key
        said.doubts.append(
            Doubt(
                f"“{written}” was read as the unit’s, but may be its gear’s.", [cell], by_total=key != "size"
            )
        )
    elif key in PRICES and re.search(r"(?:[+~≈<>] ?|(?<![\w)] )(?<![\w)])[-−])$", before):
        said.doubts.append(
            Doubt(f"“{before.strip()[-1]}{written}” was read as the whole value.", ["value"], by_total=True)
        )


def _doubt_name(said: Said, line: str, tokens: list[Token]) -> None:
    name, why = said.name, ""
    words = [word.strip("()[]\"'“”,:") for word in name.split()]
    stats = [token for token in tokens if token.key in (*BODY_STATS, *WEAPON_STATS)]
    if any(DIGIT.search(word) and not NUMBERED_NAME.fullmatch(word) for word in words):
        why = f"The figure in “{name[:40]}” was read as part of the name."
    elif NO_NAME.search(name) or name.count('"') % 2:
        why = f"All of “{name[:40]}” was read as one name."
    elif len(stats) == 1 and stats[0].text.isdigit() and line[: stats[0].start].endswith(f"{name} ") and name:
        why = f"“{line[stats[0].start : stats[0].end]}” was read as a stat, and not as part of the name."
    elif name and re.match(rf"\d+ (?:u|points?) {re.escape(name)}", line, re.I):
        why = f"“{line[: tokens[0].end]}” was read as a price, and not as a count." if tokens else ""
    if why:
        said.doubts.append(Doubt(why, ["name", "count", "size", "value"]))
    if not said.roles.get("hero") and re.match(r"hero(?:ine)? \w|.* hero(?:ine)?$", name, re.I):
        answers = {"A Hero": {"hero": YES, "size": "1", "value": "2"}, "No Hero": {"hero": ""}}
        said.doubts.append(
            Doubt(f"Is “{name[:40]}” a Hero? It was read as an ordinary unit.", ["hero"], answers)
        )


def _not_used(text: str) -> str:
    return f"It is not clear what “{text[:40]}” stands for, so its figure was not used."
