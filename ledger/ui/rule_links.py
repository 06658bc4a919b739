"""Where a rule can be read."""

from ledger.routes import route
from ledger.wiring import wiring


def rule_address(number: str) -> str:
    page = next(filter(None, (find(number) for find in wiring.rule_pages)), None) or route("rules")
    return f"{page}#{number}"
