"""Gathering a skirmish outside a campaign: its terms, sides, players and armies, and its start."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from ledger.access.codes import is_guest
from playbook.names import likeness
from playbook.refusal import Refusal, invalid
from playbook.skirmish.armies import house_rules, read_lines
from playbook.skirmish.game import Game
from playbook.skirmish.play import MOST_PIECES
from playbook.skirmish.table import Side
from tablegames.games import game_named
from tablegames.models import Player, Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.skirmishes import gateway
from tablegames.skirmishes.lineups import BUDGET, NAME, SIDE_NAME, SIDES, Lineup, LobbySide
from tablegames.skirmishes.player_names import PlayerNames
from tablegames.skirmishes.seats import not_found, place_at


def open_skirmish(
    host: User, game: Game, name: Any = None, budget: Any = None, sides: Any = None, rules: Any = None
) -> Skirmish:
    name = NAME.read(name, "name") or f"{game.title} skirmish"
    lineup = Lineup(BUDGET.read(budget, "budget"), house_rules(game, rules))
    for _ in range(SIDES.read(sides, "sides")):
        lineup.add_side()
    with transaction.atomic():
        skirmish = Skirmish.objects.create(game=game.key, name=name, host=host, lineup=lineup.to_json())
        Player.objects.create(skirmish=skirmish, user=host, side=lineup.sides[0].key)
    return skirmish


@dataclass
class Lobby:
    """A skirmish as one user finds it. Change it only inside `changing`."""

    skirmish: Skirmish
    user: User
    game: Game
    lineup: Lineup
    teams: dict[str, list[str]]  # usernames by side

    @classmethod
    def of(cls, skirmish: Skirmish, user: User) -> "Lobby":
        if skirmish.battle_id:
            raise Refusal("cannot", "This skirmish is a campaign’s battle, so its muster sets it up.", "T5")
        game = game_named(skirmish.game)
        lineup = Lineup.from_json(game, skirmish.lineup)
        seated = list(skirmish.players.order_by("pk").values_list("side", "user__username"))
        teams = {
            side.key: [name for side_key, name in seated if side_key == side.key] for side in lineup.sides
        }
        return cls(skirmish, user, game, lineup, teams)

    @property
    def hosting(self) -> bool:
        return self.skirmish.host_id == self.user.pk

    def names(self) -> PlayerNames:
        return PlayerNames((name for team in self.teams.values() for name in team), self.user)

    def runs(self, side: LobbySide) -> bool:
        return not self.teams[side.key] or self.user.get_username() in self.teams[side.key]

    def check_host(self, deed: str) -> None:
        if not self.hosting:
            raise Refusal("forbidden", f"Only the host can {deed}.")

    def check_gathering(self) -> None:
        if self.skirmish.stage != Stage.GATHERING:
            raise Refusal("wrong-phase", "This skirmish has already begun.")

    def set_terms(self, given: Mapping[str, Any]) -> None:
        self.check_host("change the terms")
        self.check_gathering()
        if "name" in given:
            self.skirmish.name = NAME.read(given["name"], "name") or self.skirmish.name
        if "budget" in given:
            self.lineup.budget = BUDGET.read(given["budget"], "budget")
        if "rules" in given:
            self.lineup.rules = house_rules(self.game, given["rules"])

    def add_side(self) -> None:
        self.check_host("add a side")
        self.check_gathering()
        self.teams[self.lineup.add_side().key] = []

    def remove_side(self, side_key: str) -> None:
        self.check_host("remove a side")
        self.check_gathering()
        side = self.lineup.side(side_key)
        if len(self.lineup.sides) <= SIDES.least:
            raise Refusal("cannot", "A skirmish needs two sides.", "T1")
        if set(self.teams[side_key]) - {self.user.get_username()}:
            raise Refusal("cannot", f"Others still play {side.name}. They must change sides first.")
        self.skirmish.players.filter(side=side_key).delete()
        self.lineup.sides.remove(side)

    def rename_side(self, side_key: str, name: Any) -> None:
        side, name = self._own(side_key), SIDE_NAME.read(name, "name")
        if any(each is not side and likeness(each.name) == likeness(name) for each in self.lineup.sides):
            raise invalid(f"Another side is already called {name}.", "name")
        side.name = name

    def field_army(self, side_key: str, name: str, given: Any) -> None:
        side, lines = self._own(side_key), read_lines(self.game, given)
        count = sum(line.count for line in lines)
        if not count:
            raise invalid(f"{name} has no pieces yet.", "army", "T1")
        count += sum(line["count"] for each in self.lineup.sides if each is not side for line in each.lines)
        if count > MOST_PIECES:
            raise invalid(f"A skirmish holds {MOST_PIECES} pieces at most; this would make {count}.", "army")
        fielded = [vars(line) for line in lines]
        if fielded != side.lines:
            side.controllers = {}
        side.army, side.lines = name, fielded

    def hand_out(self, side_key: str, controllers: Mapping[str, str]) -> None:
        """W1: say who moves which piece. A piece that is not named may be moved by any of its team."""
        side = self._own(side_key)
        keys = {piece.key for piece in self.lineup.pieces(self.game, side)}
        names = self.names()
        for key, player in controllers.items():
            if key not in keys:
                raise invalid(f"{side.name} has no piece {key[:40]!r}.", "controllers")
            if names.username(player) not in self.teams[side_key]:
                raise invalid(f"{player[:40]!r} does not play {side.name}.", "controllers", "W1")
        side.controllers = {key: names.username(player) for key, player in controllers.items()}

    def start(self, overrule: bool = False, expected_revision: int | None = None) -> None:
        self.check_gathering()
        if expected_revision not in (None, self.skirmish.revision):
            raise Refusal("stale", "Somebody has just changed the line-up. Look it over, then start.")
        sides, game = self.lineup.sides, self.game
        for side in sides:
            if not side.lines:
                raise Refusal("no-army", f"{side.name} has no army yet.", "T2")
        broken = [
            {"code": each.code, "rule": each.rule, "message": f"{side.name}: {each.message}"}
            for side in sides
            for each in self.lineup.problems(game, side)
        ]
        if broken and not overrule:
            raise Refusal(str(broken[0]["code"]), str(broken[0]["message"]), broken[0]["rule"])
        playing = [Side(side.key, side.name) for side in sides]
        pieces = [piece for side in sides for piece in self.lineup.pieces(game, side)]
        line = gateway.begin(self.skirmish, self.user, self.lineup.rules, playing, pieces)
        line.overruled = broken
        line.save(update_fields=["overruled"])

    def rematch(self) -> Skirmish:
        """The rematch. However many players ask, they all get the same one. A guest never hosts."""
        if self.skirmish.stage != Stage.OVER:
            raise Refusal("wrong-phase", "A rematch must wait until this skirmish is over.")
        if again := Skirmish.objects.filter(pk=self.lineup.rematch or 0).first():
            return again
        lineup = Lineup(self.lineup.budget, self.lineup.rules, self.lineup.sides).to_json()
        name = f"{self.skirmish.name.removesuffix(' (rematch)')[:70]} (rematch)"
        host = self.skirmish.host if is_guest(self.user) else self.user
        again = Skirmish.objects.create(game=self.game.key, name=name, host=host, lineup=lineup)
        Player.objects.bulk_create(
            Player(skirmish=again, user_id=each.user_id, side=each.side)
            for each in self.skirmish.players.order_by("pk")
        )
        self.lineup.rematch = again.pk
        return again

    def abandon(self) -> None:
        """Abandon the skirmish. One that never began has no log to keep, so it is deleted."""
        self.check_host("abandon the skirmish")
        if self.skirmish.stage == Stage.GATHERING:
            self.skirmish.delete()
        else:
            gateway.abandon(self.skirmish, self.user)

    def _own(self, side_key: str) -> LobbySide:
        self.check_gathering()
        side = self.lineup.side(side_key)
        if not self.runs(side):
            raise Refusal("forbidden", f"You do not play {side.name}.")
        return side


@contextmanager
def changing(id: int, user: User, check_invited: Callable[[], object] | None = None) -> Iterator[Lobby]:
    """The lobby, under the skirmish's lock. A refusal changes nothing; all else tells the open pages."""
    with transaction.atomic():
        skirmish = Skirmish.objects.select_for_update(no_key=True).filter(pk=id).first()
        if skirmish is None:
            raise not_found()
        if check_invited:
            check_invited()
        else:
            place_at(skirmish, user)
        lobby, revision = Lobby.of(skirmish, user), skirmish.revision
        yield lobby
        if skirmish.pk:
            skirmish.lineup, skirmish.revision = lobby.lineup.to_json(), revision + 1
            skirmish.save()
