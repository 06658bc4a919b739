"""The one way in which anything says no."""

from collections.abc import Callable
from typing import Any

STATUSES = {
    "invalid": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not-found": 404,
    "too-large": 413,
    "too-many-requests": 429,
}


class Refusal(Exception):
    """A code for programs, a sentence for the player, and the rule and field that it is about."""

    def __init__(self, code: str, message: str, rule: str | None = None, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.rule = rule
        self.field = field
        self.step: int | None = None  # which command of a batch was refused

    @property
    def status(self) -> int:
        return STATUSES.get(self.code, 409)


def invalid(message: str, field: str | None = None, rule: str | None = None) -> Refusal:
    return Refusal("invalid", message, rule, field)


def objection(check: Callable[..., object], *arguments: Any) -> Refusal | None:
    """Why a check refuses, or None if it passes."""
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal
    return None
