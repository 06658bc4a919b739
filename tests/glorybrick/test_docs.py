"""The manual holds together: its links lead somewhere, and it names every setting and command."""

import re

from markdown_it import MarkdownIt

from ledger.commands import COMMANDS
from tests.support import CHECKOUT

README, DOCS = CHECKOUT / "README.md", CHECKOUT / "docs"
PAGES = {path: path.read_text(encoding="utf-8") for path in [README, *DOCS.rglob("*.md")]}


def links(page):
    """Each link within the repository, as a path and an anchor."""
    for block in MarkdownIt().parse(PAGES[page]):
        for token in block.children or ():
            if token.type == "link_open" and "://" not in token.attrs["href"]:
                path, _, anchor = token.attrs["href"].partition("#")
                yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {path.name}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_the_readme_lists_every_page():
    assert set(PAGES) - {path for path, _ in links(README)} == {README}


def test_every_setting_and_command_is_described():
    source = (CHECKOUT / "glorybrick/settings.py").read_text(encoding="utf-8")
    variables = set(re.findall(r"GLORYBRICK_[A-Z_]+", source))
    assert variables and COMMANDS
    assert not [name for name in variables if f"`{name}`" not in PAGES[DOCS / "reference/command-line.md"]]
    assert not [type for type in COMMANDS if f"`{type}`" not in PAGES[DOCS / "reference/api.md"]]
