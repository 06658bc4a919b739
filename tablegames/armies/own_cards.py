"""Cards that a player keeps to use in other armies: whole pieces, and rows such as weapons."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from ledger.name_lookups import Natural
from playbook.refusal import Refusal, invalid
from playbook.skirmish.armies import filled, read_line
from playbook.skirmish.asks import Answers, Ask, read_answers
from playbook.skirmish.game import Game
from tablegames.models import OwnCard

MOST_CARDS = 200


def cards_of(user: User) -> QuerySet[OwnCard]:
    return OwnCard.objects.filter(owner=user).order_by("slot", Natural("name"), "pk")


def slots(game: Game) -> dict[str, Ask]:
    """The rows that can be cards: those with names."""
    asks = [ask for kind in game.kinds.values() for ask in kind.asks]
    return {ask.name: ask for ask in asks if ask.kind == "rows" and ask.columns[0].kind == "text"}


def keep_card(user: User, game: Game, slot: str, given: Any) -> OwnCard:
    """It replaces any of the same name. Armies hold copies, so none of them changes."""
    if not slot:
        face = vars(read_line(game, given, "face.")) | {"count": 1}
        name = face["name"]
    elif ask := slots(game).get(slot):
        face = read_answers(ask.columns, given, "face.")
        name = face[ask.columns[0].name][:80]
    else:
        raise invalid(f"{game.title} has no cards for “{slot[:40]}”.", "slot")
    if not name:
        raise invalid("A card needs a name.", "face")
    if cards_of(user).filter(game=game.key).exclude(slot=slot, name=name).count() >= MOST_CARDS:
        raise Refusal(
            "too-many", f"You have {MOST_CARDS} cards for {game.title}, the most. Delete one first."
        )
    card, _ = OwnCard.objects.update_or_create(
        {"face": face}, owner=user, game=game.key, slot=slot, name=name
    )
    return card


@transaction.atomic
def keep_piece(user: User, game: Game, line: Answers) -> list[OwnCard]:
    """The piece, and those of its rows that are the player's own."""
    ours, rows = list(_starters_rows(game)), _named_rows(game, line["profile"])
    own = [(slot, row) for slot, name, row in rows if (slot, name, row) not in ours]
    return [keep_card(user, game, slot, face) for slot, face in [("", line), *own]]


def forget_card(user: User, id: int) -> None:
    if not cards_of(user).filter(pk=id).delete()[0]:
        raise Refusal("not-found", "There is no such card of yours.")


def row_cards(game: Game, cards: Iterable[OwnCard]) -> dict[str, dict[str, Answers]]:
    """By slot and name: the starters' rows, and over them the player's."""
    offered: dict[str, dict[str, Answers]] = {slot: {} for slot in slots(game)}
    for slot, name, row in _starters_rows(game):
        offered[slot].setdefault(name, row)
    for card in cards:
        if card.slot in offered:
            offered[card.slot][card.name] = card.face
    return offered


def _starters_rows(game: Game) -> Iterator[tuple[str, str, Answers]]:
    for starter in game.starters:
        yield from _named_rows(game, filled(game, starter).profile)


def _named_rows(game: Game, profile: Answers) -> Iterator[tuple[str, str, Answers]]:
    for slot, ask in slots(game).items():
        for row in profile.get(slot, ()):
            if name := row.get(ask.columns[0].name):
                yield slot, name, row
