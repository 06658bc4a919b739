"""Lists as a forum post or a chat message has them: its markup, bullets and indents."""

import re
from dataclasses import replace
from itertools import pairwise

from factions.lists.figures import DIGIT
from factions.lists.lines import LONGEST_LINE, MOST_LINES, Doubt, Kind, Line, tidy, too_many_rows
from factions.lists.phrases import LABEL, outside_brackets, read_phrase, read_total
from factions.lists.vocabulary import TOTAL, gear_in

TAG = re.compile(
    r"\[/?(?:b|i|u|h\d?|hr|list|ul|ol|code|pre|quote|colou?r|size|font|center|left|indent|url|spoiler)"
    r"(?:=[^\]]{0,200})?\]|\[/(?:li|\*)\]|\*\*(?!\*)|__|```\w{0,20}$|`",
    re.I,
)
BOLD = re.compile(r"\*\*|__\w|\[(?:b|u|h\d?|size|center)[=\]]|^[*_]\w.*\S[*_]$", re.I)
BULLET = re.compile(
    r"(?:\[(?:\*|li)\] ?|(?:[-*] )?\[[ x]\] |[-*+–—]+>? ?|[•·\u2190-\u2bff\U0001f000-\U0001faff\ufe0f]+ ?"
    r"|#?(?P<number>\d{1,4})(?:[.] |[)] ?)|[a-z][)] |o (?=[A-Z\d]))"
)
RULED = r"(?:=|--|~|\*{3})"
TITLE = re.compile(rf"#{{1,6}} ?(?!\d+\b(?! ?x))(.+)|{RULED}(.+){RULED}|(.+):")
STRUCK = re.compile(r"(\[/?(?:s|strike|del)\]|</?(?:s|strike|del)>)", re.I)
# Where the next unit of "10x Spearman, 4x Archer" begins.
NEXT_UNIT = re.compile(
    r"(?:[,;:]| [+&/]| and|, and) (?=\d+ ?[x×]? [^\W\d]|[^\W\d][^,;:\d]{1,60} [x×]\d+(?:$|[,; ]))", re.I
)
MOST_IN_A_LINE = 30  # units


class Post:
    """Takes a post's lines one by one, since lists, quotes and striking out run over several."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.nesting = self.quotes = 0
        self.striking = self.gap = False
        self.numbers = {0}
        self.quoted: list[Line] = []

    def add(self, place: str, written: str) -> None:
        # BBCode may have a whole list on one line.
        first, *items = re.split(r"(?i)(?=\[(?:\*|li)\])", written.rstrip().expandtabs(4))
        for item in [first + "".join(items[:1]), *items[1:]]:
            self._add(place, item[: 4 * LONGEST_LINE])

    def _add(self, place: str, written: str) -> None:
        quoting = re.match(r"(?: {0,3}> ?)*", written)
        text = written[quoting.end() if quoting else 0 :]
        tags = text.lower()
        self.nesting += len(re.findall(r"\[(?:list|ul|ol|indent)[=\]]", tags))
        self.quotes += tags.count("[quote")
        line = Line(place, written[:LONGEST_LINE], after_gap=self.gap)
        line.depth = len(text) - len(text.lstrip()) + 4 * max(self.nesting - 1, 0)
        quoted = self.quotes > 0 or text != written
        self.nesting -= len(re.findall(r"\[/(?:list|ul|ol|indent)\]", tags))
        self.quotes -= tags.count("[/quote]")
        self._unmark(line, tidy(text))
        if not re.search(r"[^\W_]", line.words):
            if self.lines and not self.gap and re.fullmatch(r"={3,}", text.strip()):
                self.lines[-1].bold = True  # underlined
            self.gap = self.gap or not TAG.search(text)
            return
        self.gap = False
        line.text = " " * min(line.depth, 8) + tidy(line.text)
        if len(line.words) > LONGEST_LINE or len(written) >= 4 * LONGEST_LINE:
            line.words = line.words[:LONGEST_LINE]
            line.guess(Kind.UNREAD, f"It is longer than {LONGEST_LINE} characters. Give each unit a line.")
            parts = [line]
        else:
            parts = self._read(line)
        self.lines += parts
        self.quoted += parts if quoted else []
        if len(self.lines) > MOST_LINES:
            raise too_many_rows()

    def finish(self) -> list[Line]:
        counted = [line for line in self.lines if line.said.count and line.kind is Kind.UNIT]
        quoted = [line for line in self.quoted if line.said.count and line.kind is Kind.UNIT]
        for line in quoted if len(quoted) < len(counted) else []:
            line.said.doubts.append(Doubt("It is in a quote, and may be another list’s."))
        plain = [line for line in counted if re.match(r"\d+(?: [^x×]|:)", line.words)]
        if len(plain) == len(counted):
            doubt_numbering(plain)
        return self.lines

    def _unmark(self, line: Line, text: str) -> None:
        kept = self._unstruck(text)
        if kept != text and not re.search(r"[^\W\d_]{2}", BULLET.sub("", TAG.sub("", kept), count=1)):
            line.struck, line.kind, kept = True, Kind.UNREAD, STRUCK.sub("", text).replace("~~", "")
        line.bold = bool(BOLD.search(kept))
        starred = re.fullmatch(r"\*{3,}(.*?)\*{3,}|[*_](\w.*\S)[*_]", kept)
        words = tidy(TAG.sub("", (starred[1] or starred[2] or "") if starred else kept))
        if not words.endswith("--") and (bullet := BULLET.match(words)):
            words, line.bullet = words[bullet.end() :], "1" if bullet["number"] else bullet[0].strip()
            line.depth += 2 * (len(line.bullet) - 1) if set(line.bullet) <= set("-*") else 0
            if bullet["number"]:
                if (number := int(bullet["number"])) - 1 not in self.numbers:
                    doubt = Doubt(
                        f"“{bullet[0].strip()}” was read as the line’s number, and not as a count.", ["count"]
                    )
                    line.said.doubts.append(doubt)
                self.numbers.add(number)
        if len(words) <= LONGEST_LINE and (title := TITLE.fullmatch(words)):
            line.titled, words = True, next(filter(None, title.groups())).strip(" #=~*-")
            words += ":" if title[3] and LABEL.fullmatch(f"{words}:") else ""
        line.words = tidy(re.sub(r"\.{2,}|…|[-=]+>|→", " - ", words))

    def _unstruck(self, text: str) -> str:
        kept = ""
        for at, piece in enumerate(STRUCK.split(re.sub(r"~~(?=[^\s~]).*?(?<=[^\s~])~~", "", text))):
            if at % 2:
                self.striking = "/" not in piece
            elif not self.striking:
                kept += piece
        return kept

    def _read(self, line: Line) -> list[Line]:
        if TOTAL.match(line.words) and not re.match(r"\d+ ?[x×]? |.* [x×]\d", line.words) and not line.struck:
            line.said, line.kind = read_total(line.words), Kind.TOTAL
            return [line]
        if line.words.startswith("//"):
            line.guess(Kind.UNREAD, "It looks like a remark.")
        parts = _units_in(line.words)
        if len(parts) == 1:
            doubts, line.said = line.said.doubts, read_phrase(line.words)
            line.said.doubts += doubts
            return [line]
        lines = [
            replace(line, text=part, words=part.rstrip(":"), said=read_phrase(part.rstrip(":")))
            for part in parts
        ]
        lines[0].titled = parts[0].endswith(":")
        for each in lines[1:]:
            each.after_gap = each.titled = False
            if not re.search(r"\d ?[x×]|[x×]\d", each.words):
                each.said.doubts.append(
                    Doubt("It shares its line, and was read as a unit of its own.", by_total=True)
                )
        return lines


def doubt_numbering(lines: list[Line]) -> None:
    """Counts that run 1, 2, 3 may only number the lines."""
    if len(lines) > 1 and all(line.said.count == str(at) for at, line in enumerate(lines, 1)):
        for line in lines[1:]:
            answers = {f"{line.said.count} of them": {"count": line.said.count}, "Just one": {"count": "1"}}
            text = f"{line.said.count} was read as a count, but may be the line’s number."
            line.said.doubts.append(Doubt(text, ["count"], answers, by_total=True))


def _units_in(words: str) -> list[str]:
    """A line's text, cut before each further unit that it counts."""
    outside = outside_brackets(words)
    label = LABEL.search(outside)
    cuts = list(NEXT_UNIT.finditer(outside, 0, label.start() if label else len(outside)))[:MOST_IN_A_LINE]
    parts, start = [], 0
    for cut, following in pairwise([*cuts, None]):
        assert cut is not None
        said = read_phrase(words[cut.end() : following.start() if following else None])
        opening = words[start : cut.start()]
        # Without a count of its own, what stands before is a heading or this unit's name.
        apart = read_phrase(opening).count or (cut[0] == ": " and not DIGIT.search(opening))
        if (
            apart
            and not re.match(r"(?i)(?:or|to|of|in|per|at)\b", said.name)
            and said.name
            and "count" in said.figures
            and not gear_in(said.name)
        ):
            parts.append(opening + (":" if cut[0] == ": " else ""))
            start = cut.end()
    return [*parts, words[start:]]
