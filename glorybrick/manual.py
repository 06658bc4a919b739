"""The rules pages, drawn from the same Markdown files that the docs hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from ledger.ui.rule_links import rule_address
from tablegames.games import games

PACKAGE = Path(__file__).resolve().parent
# A wheel has the docs inside the package; a checkout has them beside it.
DOCS = PACKAGE / "docs" if (PACKAGE / "docs").exists() else PACKAGE.parent / "docs"
BADGES = {"the book": "book", "our reading": "reading", "house default": "house"}
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# Code and links are matched too, so that a rule's number inside one is left alone.
MENTION = re.compile(r"`[^`]*`|\[[^\]]*\]\([^)]*\)|\b[A-Z]\d+\b")


@dataclass(frozen=True)
class Rule:
    number: str
    title: str
    sources: list[tuple[str, str]]
    text: SafeString
    refusals: list[str]


@dataclass(frozen=True)
class Chapter:
    title: str
    text: SafeString
    refusals: list[str]
    rules: list[Rule] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return slugify(self.title)


def manual_file(name: str = "campaign") -> Path:
    return DOCS / "rules" / f"{name}.md"


def take_list(label: str, text: str) -> tuple[list[str], str]:
    """Split a line such as "Source: the book, our reading." from the text round it."""
    line = re.search(rf"^{label}: (.*)\.$", text, re.MULTILINE)
    if line is None:
        return [], text
    return [word.strip("`") for word in line[1].split(", ")], text.replace(line[0], "")


def to_html(text: str, links: dict[str, str]) -> SafeString:
    linked = MENTION.sub(lambda word: f"[{word[0]}]({links[word[0]]})" if word[0] in links else word[0], text)
    return with_scrolling_tables(MARKDOWN.render(linked))


def with_scrolling_tables(html: str) -> SafeString:
    """Wrap each table, so that on a phone one that is wider than the page scrolls by itself."""
    wrap = '<div class="table-wrap" tabindex="0"><table>'
    return SafeString(html.replace("<table>", wrap).replace("</table>", "</table></div>"))


def numbers_in(markdown: str) -> list[str]:
    return re.findall(r"^### (\w+)\. ", markdown, re.MULTILINE)


def read_manual(markdown: str, elsewhere: Iterable[str] = ()) -> list[Chapter]:
    """A manual's Markdown as chapters. The first chapter is the manual's own title and opening."""
    links = {number: rule_address(number) for number in elsewhere}
    links |= {number: f"#{number}" for number in numbers_in(markdown)}
    chapters: list[Chapter] = []
    parts = re.split(r"^(#{1,3}) (.*)$", markdown, flags=re.MULTILINE)
    for level, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        sources, body = take_list("Source", body)
        refusals, body = take_list("Refusals", body)
        text = to_html(body, links)
        if level == "###":
            number, _, title = heading.partition(". ")
            badges = [(BADGES[source], source) for source in sources]
            chapters[-1].rules.append(Rule(number, title, badges, text, refusals))
        else:
            chapters.append(Chapter(heading, text, refusals))
    return chapters


@cache
def manual(name: str = "campaign") -> list[Chapter]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in manual_file().parent.glob("*.md")}
    return read_manual(texts[name], numbers_in("\n".join(texts.values())))


@cache
def rules_by_number() -> dict[str, tuple[Rule, str]]:
    """Every manual's rules, each with its address there, and with links that work from any page."""
    found = {}
    for path in manual_file().parent.glob("*.md"):
        for rule in (rule for chapter in manual(path.stem) for rule in chapter.rules):
            address = rule_address(rule.number)
            text = SafeString(rule.text.replace('href="#', f'href="{address.partition("#")[0]}#'))
            found[rule.number] = replace(rule, text=text), address
    return found


@require_safe
def plain_rules(request: HttpRequest, name: str) -> HttpResponse:
    """A manual with no house rules to list."""
    opening, *chapters = manual(name)
    return render(
        request, "rules.html", {"opening": opening, "chapters": chapters, "games": games().values()}
    )


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """The campaign's manual; or, for a card's "Why?", only the rules that `?only=P5,P3` names."""
    if only := request.GET.get("only"):
        numbers = dict.fromkeys(only.split(","))
        if numbers.keys() - rules_by_number().keys():
            raise Http404("There is no such rule.")
        back = request.headers.get("Referer")  # a site on a phone's home screen has no Back button
        context = {
            "rules": [rules_by_number()[number] for number in numbers],
            "back": url_has_allowed_host_and_scheme(back, request.get_host()) and back,
        }
        return render(request, "why.html", context)
    return plain_rules(request, "campaign")
