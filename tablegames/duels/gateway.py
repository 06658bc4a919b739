"""The gateway for every change to a duel: lock, check, play, and add to its log."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from celery import signature
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.models import Battle
from ledger.broker import enqueue
from ledger.work import GRACE
from playbook.cards import play as rules
from playbook.cards.duel import Duel as State
from playbook.cards.moves import Move
from playbook.cards.view import View, view
from playbook.refusal import Refusal, invalid
from tablegames.duels import notices
from tablegames.models import Duel, DuelMove
from tablegames.models.duels import Shadow

CONCEDE = "concede"


@dataclass(frozen=True)
class Entrant:
    user: User | None  # none for the computer, which is always the challenged
    cards: Mapping[str, int]
    deck_name: str = ""


def start(
    entrants: Sequence[Entrant],
    first: int | None = None,
    extra_life: Sequence[int] = (0, 0),
    *,
    battle: Battle | None = None,
    rematch_of: Duel | None = None,
    by: int = 0,
    fair_start: bool = False,
) -> Duel:
    """Deal. The first player is drawn by lot unless given. `by` is the one who asked; the other is told."""
    seed = secrets.token_hex(16)
    state = rules.deal([each.cards for each in entrants], seed, first, extra_life, fair_start=fair_start)
    challenger, challenged = (each.user for each in entrants)
    assert challenger is not None
    duel = Duel(challenger=challenger, challenged=challenged, battle=battle, rematch_of=rematch_of, seed=seed)
    duel.fair_start = fair_start
    duel.decks = [{"name": each.deck_name, "cards": dict(each.cards)} for each in entrants]
    duel.opening, duel.shadows = state.to_json(), [Shadow.ASK.value] * 2
    with transaction.atomic():
        _store(duel, state)
        notices.begun(duel, 1 - by)
    return duel


def duels_of(user: User) -> QuerySet[Duel]:
    theirs = Duel.objects.filter(Q(challenger=user.pk) | Q(challenged=user.pk))
    return theirs.select_related("challenger", "challenged")


def admit(id: int, user: User) -> tuple[Duel, int]:
    """The duel, and which player this is. To anybody else there is no such duel."""
    return _seated(duels_of(user), id, user)


def _seated(duels: QuerySet[Duel], id: int, user: User) -> tuple[Duel, int]:
    for duel in duels.filter(pk=id):
        return duel, duel.player(user)
    raise Refusal("not-found", "You play in no such duel.")


@contextmanager
def locked(id: int, user: User) -> Iterator[tuple[Duel, int]]:
    with transaction.atomic():
        yield _seated(duels_of(user).select_for_update(no_key=True, of=["self"]), id, user)


def state_of(duel: Duel) -> State:
    """Secrets and all: show only a `view` of it."""
    return State.from_json(duel.state)


def state_at(duel: Duel, step: int) -> State:
    """As it stood after this many moves."""
    if not 0 <= step <= duel.revision:
        raise invalid(f"This duel has steps 0 to {duel.revision}.", "step")
    state = State.from_json(duel.opening)
    for line in duel.log.filter(step__lte=step).order_by("step"):
        if line.move["type"] == CONCEDE:
            state, _ = rules.concede(state, line.player)
        else:
            rules.apply(state, line.move)
    return state


def view_of(duel: Duel, player: int) -> View:
    return view(state_of(duel), player)


def log_of(duel: Duel) -> list[DuelMove]:
    """A duel's moves, oldest first, as far as the row that was read."""
    return list(duel.log.filter(step__gt=0, step__lte=duel.revision).order_by("step"))


def move(id: int, user: User, chosen: Any) -> None:
    with locked(id, user) as (duel, player):
        lines: list[DuelMove] = []
        _finish(duel, _made(duel, state_of(duel), player, chosen, lines), lines, player)


def concede(id: int, user: User) -> None:
    with locked(id, user) as (duel, player):
        state, events = rules.concede(state_of(duel), player)
        line = DuelMove(
            duel=duel, step=state.step, turn=state.turn, player=player, move={"type": CONCEDE}, events=events
        )
        _finish(duel, state, [line], player)


def set_shadow(id: int, user: User, choice: Any) -> None:
    """L9: set Shadow to `ask`, `always` or `never`. It also answers an attack that is waiting."""
    if choice not in Shadow.values:
        raise invalid("Shadow is set to ask, always or never.", "shadow", "L9")
    with locked(id, user) as (duel, player):
        duel.shadows[player] = choice
        lines: list[DuelMove] = []
        state = _with_shadow_answered(duel, state_of(duel), lines)
        if lines:
            _finish(duel, state, lines, player)
        else:
            duel.save(update_fields=["shadows"])


def rematch(id: int, user: User) -> Duel:
    """The same players and decks, shuffled afresh. Whoever asks second gets the same one."""
    with locked(id, user) as (duel, player):
        if not duel.over:
            raise Refusal("wrong-phase", "This duel is not over yet.")
        if duel.battle_id:
            raise Refusal("wrong-phase", "A duel that settles a battle has no rematch.", "E1")
        entrants = [
            Entrant(each, deck["cards"], deck["name"])
            for each, deck in zip(duel.users, duel.decks, strict=True)
        ]
        again = Duel.objects.filter(rematch_of=duel).first()
        return again or start(entrants, rematch_of=duel, by=player, fair_start=duel.fair_start)


def catch_up(id: int) -> bool:
    """Do what a duel is owed: the computer's moves, or a reminder. Say whether there was anything."""
    from playbook.cards.computer import choose

    with transaction.atomic():
        duel = Duel.objects.select_for_update(no_key=True).filter(pk=id).first()
        if duel and duel.pending:
            state, lines = state_of(duel), list[DuelMove]()
            while state.to_move == 1:
                state = _made(duel, state, 1, choose(view(state, 1)), lines)
            _finish(duel, state, lines, 1)
        elif duel and duel.due_at and duel.due_at <= timezone.now():
            notices.remind(duel)
            duel.due_at = None
            duel.save(update_fields=["due_at"])
        else:
            return False
    return True


def _made(duel: Duel, state: State, player: int, chosen: Move, lines: list[DuelMove]) -> State:
    after, events = rules.play(state, player, chosen)
    lines.append(
        DuelMove(duel=duel, step=after.step, turn=state.turn, player=player, move=chosen, events=events)
    )
    return _with_shadow_answered(duel, after, lines)


def _with_shadow_answered(duel: Duel, state: State, lines: list[DuelMove]) -> State:
    defender = 1 - state.active
    if state.attack and duel.shadows[defender] != Shadow.ASK:
        answer = {"type": "shadow", "negate": duel.shadows[defender] == Shadow.ALWAYS, "step": state.step}
        state = _made(duel, state, defender, answer, lines)
        lines[-1].standing = True
    return state


def _finish(duel: Duel, state: State, lines: list[DuelMove], player: int) -> None:
    DuelMove.objects.bulk_create(lines)
    notices.seen(duel, player)
    _store(duel, state, handed_over=state.to_move == 1 - player)
    if duel.over:
        notices.ended(duel, 1 - player)


def _store(duel: Duel, state: State, handed_over: bool = False) -> None:
    duel.state, duel.revision, duel.turn = state.to_json(), state.step, state.turn
    duel.to_move, duel.winner, duel.due_at = state.to_move, state.winner, None
    if duel.pending:
        duel.due_at = timezone.now() + GRACE
    elif handed_over and duel.challenged_id:
        duel.due_at = notices.hand_over(duel)
    duel.save()
    if duel.pending:
        transaction.on_commit(lambda: _wake_computer(duel.pk), robust=True)


def _wake_computer(id: int) -> None:
    if settings.REDIS_URL:
        enqueue(signature("tablegames.tasks.move_computer"), id)
    else:
        catch_up(id)
