"""Two duels under way: one between players, and the GM's against the computer."""

from itertools import cycle

from django.contrib.auth.models import User

from playbook.cards.computer import choose
from tablegames.duels import gateway
from tablegames.duels.decks import ready_decks
from tablegames.duels.gateway import Entrant

TURNS = 4  # too few for anybody to have lost


def play_duels(gm: User, players: list[User]) -> None:
    decks = cycle(ready_decks())
    pairs: list[tuple[User, User | None]] = [(players[0], players[1]), (gm, None)]
    for pair in pairs:
        entrants = [Entrant(user, deck.cards, deck.name) for user, deck in zip(pair, decks, strict=False)]
        duel = gateway.start(entrants, first=0)
        while duel.turn <= TURNS and duel.to_move is not None:
            if user := duel.users[duel.to_move]:
                gateway.move(duel.pk, user, choose(gateway.view_of(duel, duel.to_move)))
            else:
                gateway.catch_up(duel.pk)
            duel.refresh_from_db()
