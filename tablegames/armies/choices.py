"""The armies that a player may bring to a skirmish: their own, a friend's by its link, or a ready-made one."""

from typing import Any

from django.contrib.auth.models import User

from playbook.names import told_apart
from playbook.refusal import Refusal, invalid
from playbook.skirmish.armies import army_cost, read_lines
from playbook.skirmish.asks import Answers
from playbook.skirmish.game import Game
from playbook.words import listed
from tablegames.armies import saving
from tablegames.models import Army

Brought = tuple[str, Any]  # its name and its lines


def ready_army(game: Game, name: str) -> Brought:
    if name not in game.armies:
        raise invalid(f"There is no such ready-made army; use {listed(game.armies, 'or')}.", "ready_made")
    return name, [vars(line) for line in game.armies[name]]


def saved_army(game: Game, user: User, id: int) -> Brought:
    for army in Army.objects.filter(pk=id, owner=user, game=game.key):
        return army.name, army.lines
    raise invalid(f"You have no such army for {game.title}. It may have been deleted.", "saved")


def shared_army(game: Game, link: str) -> Brought:
    """A shared army's name and lines. The link is only read for its token, never fetched."""
    try:
        army = saving.shared_army(link.partition("?")[0].partition("#")[0])
    except Refusal as refusal:
        raise invalid(refusal.message, "shared") from None
    if army.game != game.key:
        raise invalid(f"{army.name} is not an army for {game.title}.", "shared")
    return army.name, army.lines


def picks_for(game: Game, user: User, rules: Answers) -> dict[str, list[tuple[str, str]]]:
    """Values for `picked`, with their labels, by group."""

    def label(name: str, lines: Any) -> str:
        try:
            return f"{name} ({army_cost(game, read_lines(game, lines), rules):,} {game.currency})"
        except Refusal:  # saved by a release that allowed it; picking it says why
            return name

    saved = Army.objects.filter(owner=user, game=game.key).order_by("-saved_at")
    return {
        "My armies": told_apart((f"saved:{army.pk}", label(army.name, army.lines)) for army in saved),
        "Ready-made": [(f"ready:{name}", label(*ready_army(game, name))) for name in game.armies],
    }


def picked(game: Game, user: User, pick: str) -> Brought:
    group, _, which = pick.partition(":")
    if group == "saved" and which.isdecimal() and len(which) < 19:
        return saved_army(game, user, int(which))
    return ready_army(game, which)
