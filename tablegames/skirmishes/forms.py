"""The tracker's form for one move: what it asks, what was typed, and the odds of that."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from playbook.refusal import Refusal
from playbook.skirmish import play
from playbook.skirmish.asks import Ask
from playbook.skirmish.dice import throws_of
from playbook.skirmish.game import Game
from playbook.skirmish.table import Table
from playbook.words import listed
from tablegames import ask_forms
from tablegames.models import Skirmish
from tablegames.skirmishes import gateway
from tablegames.skirmishes.display import Tile, card_of, move_link
from tablegames.skirmishes.seats import Place

ANSWER, DIE = "answers.", "dice."


def order_from(game: Game, table: Table, sent: QueryDict) -> play.Order:
    """The move that a form or a link names, as yet with no answers. A piece begins at its first action."""
    side, piece = sent.get("side", ""), sent.get("piece") or None
    action = sent.get("action") or next((each.key for each, _ in play.offers(game, table, side, piece)), "")
    return play.Order(action, side, piece)


@dataclass
class MoveForm:
    skirmish: Skirmish
    place: Place
    game: Game
    order: play.Order
    posted: QueryDict

    def __post_init__(self) -> None:
        self.table, self.order = gateway.authorised(self.skirmish, self.place, self.order)
        self.action, self.move = play.offer(self.game, self.table, self.order)
        self.asks = self.action.asks(self.move)

    def filled(self) -> play.Order:
        """The order, with all that was typed. Blank dice are rolled."""
        order = replace(self._answered(), overrule=self.posted.get("do") == "overrule")
        names = [name.removeprefix(DIE) for name in self.posted if name.startswith(DIE)]
        faces = ask_forms.typed([Ask(name, name, "whole") for name in names], self.posted, DIE)
        return replace(order, dice=faces or None)

    def preview(self) -> dict[str, Any]:
        """The odds as if overruled, with whatever would have to be."""
        try:
            order = self._answered()
            missing = [ask for ask in self.asks if ask.required and order.answers.get(ask.name) in (None, [])]
            if missing:
                return {"missing": listed([ask.label for ask in missing], "and")}
            move, deed = play.prepare(self.game, self.table, replace(order, overrule=True))
        except Refusal as refusal:
            return {"impossible": refusal}
        dice = [
            {"throw": throw, "name": DIE + throw.name, "typed": self.posted.get(DIE + throw.name, "")}
            for throw in throws_of(deed.checks)
            if len(throw.faces) > 1
        ]
        return {"deed": deed, "dice": dice, "objections": move.overruled}

    def drawn(self, tiles: dict[str, Tile], refusal: Refusal | None) -> dict[str, Any]:
        order, actor = self.order, self.move.actor
        tapped = [ask for ask in self.asks if not ask.extra and tiles.keys() & ask.options.keys()]
        others = [ask for ask in self.asks if ask not in tapped]
        offers = play.offers(self.game, self.table, order.side, order.piece) if actor else []
        return {
            "order": order,
            "action": self.action,
            "side": self.move.side,
            "actor": actor and tiles[actor.key],
            "card": actor and card_of(self.game, self.table, actor),
            "actions": [(each, move_link(order.side, order.piece, each.key)) for each, _ in offers],
            "picks": [self._pick(ask, tiles) for ask in tapped],
            "asks": ask_forms.drawn(others, self.posted or {}, ANSWER, refusal),
            "preview": self.preview(),
        }

    def _answered(self) -> play.Order:
        if not self.posted:
            return replace(self.order, answers={ask.name: _first_answer(ask) for ask in self.asks})
        return replace(self.order, answers=ask_forms.typed(self.asks, self.posted, ANSWER))

    def _pick(self, ask: Ask, tiles: dict[str, Tile]) -> dict[str, Any]:
        """A picker of pieces.

        An ask for pieces is drawn as figures, which take one tap and show how each piece stands.
        """
        first = _first_answer(ask)
        picked = first if isinstance(first, list) else [first or ""]
        if self.posted:
            picked = self.posted.getlist(ANSWER + ask.name)
        options = dict(ask.options)
        if ask.kind == "choice" and not ask.required and ask.default is None:
            options = {"": "None"} | options
        return {
            "ask": ask,
            "name": ANSWER + ask.name,
            "options": [(key, label, tiles.get(key), key in picked) for key, label in options.items()],
        }


def _first_answer(ask: Ask) -> Any:
    only = ask.kind == "choice" and ask.required and len(ask.options) == 1
    return next(iter(ask.options)) if only else ask.default
