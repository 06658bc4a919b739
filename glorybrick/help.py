"""The site's Help, drawn from the Markdown files in docs/."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from markdown_it.token import Token
from PIL import Image

from glorybrick.manual import DOCS, MARKDOWN, with_scrolling_tables

CONTENTS = "README"
# The rules have pages of their own, and the contributors' pages need a checkout.
FOLDERS = ("play", "gm", "host", "reference")
RULE_ROUTES = {"campaign": "rules", "tables": "table-rules", "cards": "card-rules"}


@dataclass(frozen=True)
class HelpPage:
    title: str
    text: SafeString


@cache
def page_names() -> set[str]:
    """Such as "play/map"."""
    return {f"{folder}/{path.stem}" for folder in FOLDERS for path in (DOCS / folder).glob("*.md")}


def anchor(heading: str) -> str:
    """A heading's id as GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def address(link: str, page: str) -> str | None:
    """Where a link in that page's Markdown leads on the site, if the site has it."""
    if "://" in link or link.startswith("#"):
        return link
    path, mark, fragment = link.partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)).removesuffix(".md")
    folder, stem = posixpath.split(name)
    if name == CONTENTS:
        found = reverse("help")
    elif name in page_names():
        found = reverse("help-page", args=[name])
    elif folder == "rules":
        found = reverse(RULE_ROUTES[stem]) if stem in RULE_ROUTES else reverse("game-rules", args=[stem])
        if rule := re.match(r"([a-z]\d+)-", fragment):
            fragment = rule[1].upper()
    else:
        return None
    return found + mark + fragment


def fit_to_site(words: list[Token], page: str) -> None:
    """Point links and pictures at the site. A link to something that it lacks becomes plain text."""
    target = None
    for word in words:
        if word.type == "link_open":
            target = address(str(word.attrs["href"]), page)
            word.attrs["href"], word.hidden = target or "", not target
        elif word.type == "link_close":
            word.hidden = not target
        elif word.type == "image":
            name = posixpath.basename(str(word.attrs["src"]))
            # With its size known, the text does not jump as a slow picture arrives.
            with Image.open(DOCS / "pictures" / name) as image:
                word.attrs.update(width=image.width, height=image.height, loading="lazy")
                word.attrs["class"] = "tall" if image.height > image.width else "wide"
            word.attrs["src"] = reverse("help-picture", args=[name.removesuffix(".png")])


@cache
def read_page(name: str) -> HelpPage:
    heading, _, markdown = (DOCS / f"{name}.md").read_text(encoding="utf-8").partition("\n")
    blocks = MARKDOWN.parse(markdown)
    for place, block in enumerate(blocks):
        if block.type == "heading_open":
            block.attrs["id"] = anchor(blocks[place + 1].content)
        fit_to_site(block.children or [], name)
    html = MARKDOWN.renderer.render(blocks, MARKDOWN.options, {})
    return HelpPage(heading.removeprefix("# "), with_scrolling_tables(html))


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "help.html", {"page": read_page(CONTENTS), "is_contents": True})


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in page_names():
        raise Http404
    return render(request, "help.html", {"page": read_page(name)})


@require_safe
@cache_control(max_age=24 * 60 * 60)
def picture(request: HttpRequest, name: str) -> FileResponse:
    for path in (DOCS / "pictures").glob("*.png"):
        if path.stem == name:
            return FileResponse(path.open("rb"))
    raise Http404
