"""Lists as a forum post or a chat message has them: a unit to a line."""

import re

from factions.lists.figures import EACH, INCHES, MONEY, NUMBER, WORDS
from factions.lists.headings import TITLE, TOTAL, check_total, columns_of
from factions.lists.rows import ArmyList, Row, tidy
from factions.lists.tables import share_of

LONGEST_LINE = 300
TAG = re.compile(
    r"\[/?(?:b|i|u|list|ul|ol|li|code|quote|colou?r|size|font|center|url|spoiler)(?:=[^\]]{0,200})?\]", re.I
)
BULLET = re.compile(r"(?:> ?)*(?:\[\*\] ?|[-*+•·–—▪◦●]+ ?|\d{1,4}[.)] )|(?:> ?)+")
LEADING_COUNT = re.compile(
    rf"(?:({NUMBER}) ?(?:[×*] ?|[xX] |x(?=[A-ZÀ-Þ]))|[x×] ?(\d+) |\((\d+)x?\) |({NUMBER}) )"
)
COUNT_IN_WORDS = re.compile(rf"({'|'.join(WORDS)}) (?:[x×] )?", re.I)
ALL = r"(?:(?:in )?total|in all|altogether)"
FIGURES = re.compile(
    rf"\b(?:size|sz)\b ?[:=]? ?(?P<size>-?{NUMBER}) ?{INCHES}?"
    rf"|\b(?:count|qty|quantity)\b ?[:=]? ?(?P<count>-?{NUMBER})"
    rf"|(?:\btotal|=) ?:? ?(?P<total>{NUMBER}) ?(?:{MONEY}\b)?"
    rf"|(?<![\w.])(?P<total_>{NUMBER}) ?{MONEY} {ALL}\b(?! ?:? ?\d)"
    rf"|(?:\b(?:value|cost|worth)\b ?[:=]?|@|\bü(?= ?:? ?\d):?) ?(?P<value>-?{NUMBER}) ?(?:{MONEY}\b)?(?: ?{EACH})?"
    rf"|(?:\b(?:at|for) )?(?<![\w.])(?P<value_>-?{NUMBER}) ?(?:{MONEY}(?![\w-])(?: ?{EACH})?|{EACH})"
    rf"|(?<![\w.])(?P<size_>{NUMBER}) ?{INCHES}(?= ?(?:[,;)\]|/–—-]|\d|$))"
    r"|(?<!\w)[x×] ?(?P<count_>\d+)(?![\w]|[.,]\d)|(?<![\w.])(?P<count__>\d+) ?[x×](?![\w-])"
    r"|(?:[(\[:,]| [-–—]) ?(?P<count___>\d+)(?=[)\]]|$|[,;] | [(\[–—-])",
    re.I,
)
PUNCTUATION = " ,;:|/–—-([@"
LIST_WORDS = re.compile(r"\b(?:army|armies|list|roster|forces)\b", re.I)


def read_post(text: str) -> ArmyList:
    army = ArmyList()
    lines = [tidy(line) for line in text.split("\n")]
    filled = [(at, _unmarked(line)) for at, line in enumerate(lines, 1) if re.search(r"[^\W_]", line)]
    filled = [(at, line) for at, line in filled if re.search(r"[^\W_]", line)]
    with_figures = [line for _, line in filled if re.search(r"\d", line)]
    bulleted = bool(with_figures) and all(BULLET.match(line) or TOTAL.match(line) for line in with_figures)
    for at, whole in filled:
        place, bullet = f"Line {at}", BULLET.match(whole)
        line = whole[bullet.end() :].strip() if bullet else whole
        if TITLE.match(whole) and not (whole.endswith(":") and LEADING_COUNT.match(line)):
            continue
        if columns_of([line]):
            continue
        if TOTAL.match(line):
            if at == filled[-1][0] and (
                stated := re.search(f"({NUMBER}) ?{MONEY}\\b", line[:LONGEST_LINE], re.I)
            ):
                check_total(army, place, stated[1])
            continue
        if len(line) > LONGEST_LINE:
            army.add(Row(place, line[:LONGEST_LINE], doubt="It is too long to be one unit."))
            continue
        row = _row(army, place, line)
        if not bullet and not row.count:
            bare = not (row.size or row.value)
            opens = at == filled[0][0] and len(filled) > 1
            emphasised = re.fullmatch(r"\*\*.*\*\*|__.*__|\[(?:b|u|size|center)\b.*\]", lines[at - 1], re.I)
            if (opens and not row.size and LIST_WORDS.search(line)) or (
                bare and with_figures and (bulleted or emphasised or (opens and not lines[at]))
            ):
                row.doubt = f"“{line[:40]}” looks like a title."
            elif bare and (line.endswith((".", "!", "?")) or len(line.split()) > 7):
                row.doubt = f"“{line[:40]}” looks like a remark."
            elif bare:
                army.remarks.append(f"{place}: “{line[:40]}” has no figures, and was read as one 1Ü minifig.")
        army.add(row)
    return army


def _unmarked(line: str) -> str:
    return tidy(re.sub(r"\*\*(?!\*)|__|```\w{0,20}$|`", "", TAG.sub("", line[: 10 * LONGEST_LINE])))


def _row(army: ArmyList, place: str, line: str) -> Row:
    said: dict[str, str] = {}
    doubt = ""
    first = FIGURES.match(line)
    if (lead := LEADING_COUNT.match(line)) and not (first and first.end() > lead.end()):
        said["count"], line = next(filter(None, lead.groups())), line[lead.end() :]
    found = list(FIGURES.finditer(line))
    for figure in found:
        group = figure.lastgroup or ""
        if said.setdefault(column := group.rstrip("_"), figure[group].strip()) != figure[group].strip():
            doubt = f"It gives two figures for its {column}: {said[column]} and {figure[group]}."
    if "count" not in said and (word := COUNT_IN_WORDS.match(line)):
        army.remarks.append(f"{place}: “{word[1]}” was read as a count, and not as part of the name.")
        return _row(army, place, f"{WORDS[word[1].lower()]} x {line[word.end() :]}")
    name, rest = _name_and_rest(line, found)
    if re.search(r"\d", rest):
        doubt = doubt or f"It is not clear what “{rest[:40]}” stands for."
    elif "count" not in said and re.match(r"[~≈]? ?\d+(?:[-–]\d+|\+|d\d+|\?)? ", name):
        doubt = f"Its count, in “{name[:40]}”, is not one number."
    elif rest:
        army.remarks.append(f"{place}: “{rest[:40]}” was not read.")
    if re.search(rf"[ ,;(]{NUMBER}(?:$|[ ,;)])", name):
        army.remarks.append(f"{place}: the figure in “{name[:40]}” was read as part of the name.")
    total = said.pop("total", "")
    if total and "value" not in said:
        said["value"] = share_of(total, said.get("count", ""))
    elif (
        "value" in said
        and said.get("count", "1") != "1"
        and not (total or re.search(f"{EACH}|@", line, re.I))
    ):
        army.remarks.append(f"{place}: {said['value']}Ü was read as the value of each, and not of them all.")
    return Row(place, name, doubt=doubt, **said)


def _name_and_rest(line: str, figures: list[re.Match[str]]) -> tuple[str, str]:
    """The name is what stands before the first figure; the rest is whatever else no figure accounts for."""
    edges = [0, *(edge for figure in figures for edge in figure.span()), len(line)]
    pieces = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    pieces = [piece for piece in pieces if re.search(r"[^\W_]", piece)] or [""]
    name = pieces[0].lstrip(PUNCTUATION + ")]").rstrip(PUNCTUATION)
    if figures and name.count("(") > name.count(")"):
        name, _, opened = name.rpartition("(")
        pieces.insert(1, opened)
    rest = (piece.strip(PUNCTUATION + ")].") for piece in pieces[1:])
    return name, ", ".join(piece for piece in rest if piece.lower() not in ("", "and", "each"))
