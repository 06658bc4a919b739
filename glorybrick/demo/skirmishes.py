"""One skirmish of each table game, a few turns in, between the demo's players."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import cycle
from random import Random

from django.contrib.auth.models import User

from playbook.refusal import Refusal
from playbook.skirmish.asks import Answers, Ask
from playbook.skirmish.game import Game
from playbook.skirmish.play import Order, offers
from playbook.skirmish.table import Table
from tablegames.armies.choices import ready_army
from tablegames.games import games
from tablegames.models import Skirmish
from tablegames.skirmishes import gateway, joining
from tablegames.skirmishes.lineups import usual_budget
from tablegames.skirmishes.lobby import changing, open_skirmish

NAMES = ("Trouble at the Toy Shelf", "The Kitchen Table Crossing", "Last Stand on the Rug")
TURNS, SHOTS_A_TURN = 3, 2


def play_skirmishes(gm: User, players: list[User]) -> None:
    """Start a skirmish of each game.

    In teams, with the GM as host, so that every account can try every game.
    """
    for game, name in zip(games().values(), cycle(NAMES)):
        id = open_skirmish(gm, game, name, usual_budget(game)).pk
        for player, side in zip(players, cycle(("red", "blue"))):
            with joining.changing_by_link(id, player, joining.token_of(Skirmish.objects.get(pk=id))) as lobby:
                joining.sit(lobby, side)
        leaders = dict(zip(("red", "blue"), players, strict=False))
        for (side, player), army in zip(leaders.items(), game.armies, strict=False):
            with changing(id, player) as lobby:
                lobby.field_army(side, *ready_army(game, army))
                lobby.rename_side(side, army[:40])
        with changing(id, gm) as lobby:
            lobby.start()
        _open_fire(game, id, leaders)


def _open_fire(game: Game, id: int, leaders: dict[str, User]) -> None:
    random = Random(game.key)

    def table() -> Table:
        return Skirmish.objects.get(pk=id).table()

    def act(side: str, piece: str | None = None, key: str = "") -> None:
        """The named action, or else the first."""
        action, move = next(each for each in offers(game, table(), side, piece) if key in ("", each[0].key))
        order = Order(action.key, side, piece, _answers(action.asks(move), random))
        gateway.act(id, leaders[side], order, random=random)

    def settle() -> Table:
        while (now := table()).owed:
            act(now.owed[0].side)
        return now

    for turn in range(TURNS):
        now = settle()
        if turn:
            act(now.turn, key="end-turn")
            now = settle()
        shots = 0
        for piece in now.standing(now.turn):
            if shots < SHOTS_A_TURN and not settle().piece(piece.key).fallen:
                with suppress(Refusal):  # out of range, say: the next piece tries
                    act(now.turn, piece.key)
                    shots += 1
    settle()


def _answers(asks: Iterable[Ask], random: Random) -> Answers:
    answers: Answers = {}
    for ask in (ask for ask in asks if ask.required):
        first = list(ask.options)[:1]
        figure = min(max(random.randint(6, 12), ask.least), ask.most)
        answers[ask.name] = {"choice": next(iter(first), None), "choices": first}.get(ask.kind, figure)
    return answers
