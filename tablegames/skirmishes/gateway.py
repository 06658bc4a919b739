"""The gateway for every change to a skirmish: lock, check, play, and add to its log."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from playbook.refusal import Refusal, invalid
from playbook.skirmish import play as rules
from playbook.skirmish.asks import Answers
from playbook.skirmish.table import Piece, Side, Table
from tablegames.games import game_named
from tablegames.models import LogLine, Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.skirmishes.seats import Place, place_at


@contextmanager
def locked(id: int) -> Iterator[Skirmish]:
    with transaction.atomic():
        yield Skirmish.objects.select_for_update(no_key=True).get(pk=id)


def begin(skirmish: Skirmish, user: User, house: Answers, sides: list[Side], pieces: list[Piece]) -> LogLine:
    """Lay the table of a skirmish that the caller has locked, or has just made."""
    if skirmish.stage != Stage.GATHERING:
        raise Refusal("wrong-phase", "This skirmish has already begun.")
    table, summary = rules.lay_table(game_named(skirmish.game), house, sides, pieces)
    return _append(skirmish, table.to_json(), user, action="begin", round=1, summary=summary)


def authorised(skirmish: Skirmish, place: Place, order: rules.Order) -> tuple[Table, rules.Order]:
    """The table, and the order as this player's."""
    table = _table(skirmish, place)
    for side in table.sides:
        if side.key == order.side and side.key not in place.sides:
            raise Refusal("forbidden", f"You do not play {side.name}.")
    theirs = any(each.key == order.piece and each.controller in place.controls for each in table.pieces)
    return table, replace(order, player="" if place.umpire or theirs else place.user.get_username())


def act(
    id: int,
    user: User,
    order: rules.Order,
    expected_revision: int | None = None,
    idempotency_key: str = "",
    random: Random | None = None,
) -> LogLine:
    digest = _digest(user, idempotency_key)
    with locked(id) as skirmish:
        table, order = authorised(skirmish, place_at(skirmish, user), order)
        if first := _first_answer(skirmish, digest, order.action):
            return first
        _check_fresh(skirmish, expected_revision)
        round = table.round
        played = rules.play(game_named(skirmish.game), table, order, random or SystemRandom())
        state = table.to_json()
        return _append(
            skirmish,
            state,
            user,
            action=order.action,
            round=round,
            summary=played.summary,
            dice=played.dice,
            rolled=bool(played.dice) and order.dice is None,
            headline=played.headline,
            overruled=played.overruled,
            before=_changed(skirmish.state, state),
            idempotency_key=digest,
        )


def last_move(skirmish: Skirmish) -> LogLine | None:
    return skirmish.log.filter(undone=False, before__isnull=False).order_by("-revision").first()


def undo(id: int, user: User, expected_revision: int | None = None, idempotency_key: str = "") -> LogLine:
    """T3: undo the last move.

    Any player may, since they stand at one table; the log keeps what was taken back, and by whom.
    """
    digest = _digest(user, idempotency_key)
    with locked(id) as skirmish:
        _table(skirmish, place_at(skirmish, user))
        if first := _first_answer(skirmish, digest, "undo"):
            return first
        _check_fresh(skirmish, expected_revision)
        if (line := last_move(skirmish)) is None or line.before is None:
            raise Refusal("nothing-to-do", "There is no move to undo.", "T3")
        line.undone = True
        line.save(update_fields=["undone"])
        pieces = [line.before["pieces"].get(each["key"], each) for each in skirmish.state["pieces"]]
        state = skirmish.state | line.before | {"pieces": pieces}
        summary = f"Undone: {line.summary}"
        return _append(
            skirmish, state, user, action="undo", round=line.round, summary=summary, idempotency_key=digest
        )


def abandon(skirmish: Skirmish, user: User) -> LogLine:
    """End a skirmish that the caller has locked, with no winner. It can be undone like any move."""
    if skirmish.stage != Stage.PLAYING:
        raise Refusal("wrong-phase", "This skirmish is already over.")
    table = skirmish.table()
    table.finish(None)
    state, summary = table.to_json(), "The skirmish is abandoned, with no winner."
    before = _changed(skirmish.state, state)
    return _append(skirmish, state, user, action="abandon", round=table.round, summary=summary, before=before)


def laid_table(skirmish: Skirmish) -> Table:
    if skirmish.stage == Stage.GATHERING:
        raise Refusal("wrong-phase", "This skirmish has not begun yet.")
    return skirmish.table()


def _table(skirmish: Skirmish, place: Place) -> Table:
    table = laid_table(skirmish)
    if place.closed:
        raise Refusal("wrong-phase", place.closed, "T5")
    if not place.sides:
        raise Refusal("forbidden", "Only this skirmish’s players can act in it.")
    return table


def _check_fresh(skirmish: Skirmish, expected: int | None) -> None:
    if expected not in (None, skirmish.revision):
        raise Refusal("stale", "Somebody else has just moved, so nothing was done. Look again first.")


def _digest(user: User, key: str) -> str:
    return key and hashlib.sha256(f"{user.pk}:{key}".encode(errors="replace")).hexdigest()


def _first_answer(skirmish: Skirmish, digest: str, action: str) -> LogLine | None:
    # The second condition is the index's own, without which SQLite would not use it.
    first = skirmish.log.filter(idempotency_key=digest, idempotency_key__gt="").first() if digest else None
    if first and first.action != action:
        raise invalid(f"This Idempotency-Key was used for another move, at revision {first.revision}.")
    return first


def _changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    pieces = {
        old["key"]: old for old, new in zip(before["pieces"], after["pieces"], strict=True) if old != new
    }
    return {name: old for name, old in before.items() if old != after[name]} | {"pieces": pieces}


def _append(skirmish: Skirmish, state: dict[str, Any], user: User, **line: Any) -> LogLine:
    skirmish.state, skirmish.stage = state, Stage.OVER if state["over"] else Stage.PLAYING
    skirmish.revision += 1
    skirmish.save()
    return LogLine.objects.create(skirmish=skirmish, revision=skirmish.revision, user=user, **line)
