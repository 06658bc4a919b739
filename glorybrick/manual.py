"""The rules page, drawn from the same Markdown file that the docs hold."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

PACKAGE = Path(__file__).resolve().parent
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


def manual_file() -> Path:
    """A wheel has the manual inside the package; a checkout has it beside."""
    packed = PACKAGE / "docs" / "rules" / "campaign.md"
    return packed if packed.exists() else PACKAGE.parent / "docs" / "rules" / "campaign.md"


def take_list(label: str, text: str) -> tuple[list[str], str]:
    """Split a line such as "Source: the book, our reading." from the text round it."""
    line = re.search(rf"^{label}: (.*)\.$", text, re.MULTILINE)
    if line is None:
        return [], text
    return [word.strip("`") for word in line[1].split(", ")], text.replace(line[0], "")


def to_html(text: str, numbers: set[str]) -> SafeString:
    linked = MENTION.sub(lambda word: f"[{word[0]}](#{word[0]})" if word[0] in numbers else word[0], text)
    return SafeString(MARKDOWN.render(linked))


def read_manual(markdown: str) -> list[Chapter]:
    """The first chapter is the manual's own title and opening."""
    numbers = set(re.findall(r"^### (\w+)\. ", markdown, re.MULTILINE))
    chapters: list[Chapter] = []
    parts = re.split(r"^(#{1,3}) (.*)$", markdown, flags=re.MULTILINE)
    for level, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        sources, body = take_list("Source", body)
        refusals, body = take_list("Refusals", body)
        text = to_html(body, numbers)
        if level == "###":
            number, _, title = heading.partition(". ")
            badges = [(BADGES[source], source) for source in sources]
            chapters[-1].rules.append(Rule(number, title, badges, text, refusals))
        else:
            chapters.append(Chapter(heading, text, refusals))
    return chapters


@cache
def manual() -> list[Chapter]:
    return read_manual(manual_file().read_text(encoding="utf-8"))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    opening, *chapters = manual()
    return render(request, "rules.html", {"opening": opening, "chapters": chapters})
