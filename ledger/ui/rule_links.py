"""Where a rule can be read."""

from django.urls import reverse

from ledger.wiring import wiring


def rule_address(number: str) -> str:
    page = next(filter(None, (find(number) for find in wiring.rule_pages)), None) or reverse("rules")
    return f"{page}#{number}"
