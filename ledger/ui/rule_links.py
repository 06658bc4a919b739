"""Where a rule can be read. An app with manuals of its own adds a finder."""

from collections.abc import Callable

from ledger.routes import route

# Given a rule's number, each answers with the address of its page, or with nothing.
FINDERS: list[Callable[[str], str | None]] = []


def rule_address(number: str) -> str:
    page = next(filter(None, (find(number) for find in FINDERS)), None) or route("rules")
    return f"{page}#{number}"
