"""The computer opponent. It is given a player's view and nothing else, and leaves nothing to chance."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import groupby
from typing import Any

from playbook.cards.card import Card
from playbook.cards.duel import Attack, Duel, Minifigure, Player
from playbook.cards.moves import Move
from playbook.cards.play import apply
from playbook.cards.tactics import WON, fighters, outlook
from playbook.cards.view import View

FACE_DOWN = ""
# Worth, as `tactics` counts it.
IDEA_KEPT, CARD_DRAWN, ENEMY_CARD = 1.4, 2.0, 1.0
LOW_DECK = 8
PICKS = 4  # targets or sacrifices weighed for each card


def choose(view: View) -> Move:
    """One of the view's moves. There must be one."""
    moves: list[Move] = view["moves"]
    return moves[0] if len(moves) == 1 else decide(_imagine(view), moves)


def _imagine(view: View) -> Duel:
    """The duel as far as the view tells it, with the computer as player 0."""
    cards: dict[str, Card] = {}

    def learn(shown: dict[str, Any]) -> str:
        if shown["key"] not in cards:
            cards[shown["key"]] = Card.from_json({each.name: shown[each.name] for each in fields(Card)})
        return str(shown["key"])

    def figure(shown: dict[str, Any]) -> Minifigure:
        known: dict[str, Any] = shown | {"card": learn(shown["card"])}
        return Minifigure(**{each.name: known[each.name] for each in fields(Minifigure)})

    def player(side: dict[str, Any]) -> Player:
        hand = [learn(each) for each in side["hand"]] if "hand" in side else [FACE_DOWN] * side["hand_size"]
        field = [figure(each) for each in side["field"]]
        discard = [learn(each) for each in side["discard"]]
        return Player(
            side["life"], side["starting_life"], [FACE_DOWN] * side["deck_size"], hand, discard, field
        )

    players = [player(view["you"]), player(view["opponent"])]
    last_id = max((one.id for each in players for one in each.minifigures), default=0)
    duel = Duel(cards, players, int(view["active"] != "you"), view["turn"], figures_summoned=last_id)
    duel.summoned, duel.attack = view["summoned"], view["attack"] and Attack(**view["attack"])
    return duel


def decide(duel: Duel, moves: list[Move]) -> Move:
    """The choice itself. Of the decks and the other hand, it reads only their sizes."""
    if duel.attack:
        return min(moves, key=lambda move: (outlook(_after(duel, move))[0], move["negate"]))
    standing, blows = outlook(duel)
    if standing < WON / 2 and (card := _best_card(duel, moves, standing)):
        return card
    if blows:
        attacker, target, reckless = blows[0]
        wanted = (attacker.id, target and target.id, reckless)
        for move in moves:
            if move["type"] == "attack" and (move["attacker"], move["target"], move["reckless"]) == wanted:
                return move
    return next(move for move in moves if move["type"] == "end-turn")


def _after(duel: Duel, move: Move) -> Duel:
    following = duel.copy()
    apply(following, move)
    return following


def _best_card(duel: Duel, moves: list[Move], standing: float) -> Move | None:
    """A card that wins; or else, of those that gain something, the best of the kind that should go first."""
    worthwhile = []
    for move in _shortlist(duel, moves):
        following = _after(duel, move)
        gain = outlook(following)[0] - standing + _cards_gained(duel, following, move)
        if gain > 0:
            worthwhile.append((gain > WON / 2, _haste(duel.cards[move["card"]]), gain, move))
    return max(worthwhile, key=lambda each: each[:3])[3] if worthwhile else None


def _haste(card: Card) -> int:
    """Cards come to hand before the summons, and the summons before what would strengthen it."""
    if any(effect.kind in ("draw", "recall", "sacrifice") for effect in card.effects):
        return 2
    return 1 if card.rank else 0


def _shortlist(duel: Duel, moves: list[Move]) -> Iterator[Move]:
    """The cheapest sacrifices, and the weakest and strongest targets."""
    for _, group in groupby((move for move in moves if "card" in move), key=lambda move: move["card"]):
        ways = list(group)
        if len(ways) > PICKS:
            worth: dict[int | str, float] = {key: _promise(card) for key, card in duel.cards.items()}
            worth |= {each.id: each.worth for owner in (0, 1) for each in fighters(duel, owner)}
            ways.sort(
                key=lambda move: sum(worth[each] for each in move.get("sacrifices") or [move["target"]])
            )
            ways = ways[:PICKS] if ways[0]["type"] == "summon" else ways[: PICKS // 2] + ways[-PICKS // 2 :]
        yield from ways


def _promise(card: Card) -> float:
    return card.atk + card.hlt / 2


def _cards_gained(duel: Duel, following: Duel, move: Move) -> float:
    """What an Idea does to the hands and the deck, which `outlook` leaves out."""
    if move["type"] == "summon":
        return 0
    own, enemy = duel.players[duel.active], duel.players[1 - duel.active]
    left = len(following.players[duel.active].deck)
    drawn = len(own.deck) - left
    if drawn and following.winner is None and (left < 2 or left < min(LOW_DECK, len(enemy.deck))):
        return -WON / 4  # L11: it would be the first to run out
    sent_back = len(following.players[1 - duel.active].hand) - len(enemy.hand)
    gained = CARD_DRAWN * drawn - ENEMY_CARD * sent_back - IDEA_KEPT
    if isinstance(move["target"], str):  # taken from the discard pile, if there is a way to summon it
        card = duel.cards[move["target"]]
        ranks = sum(duel.cards[each.card].rank for each in own.minifigures)
        if not duel.summoned and ranks >= card.rank - 1:
            in_hand = (duel.cards[key] for key in own.hand)
            playable = [_promise(each) for each in in_hand if each.rank and ranks >= each.rank - 1]
            gained += _promise(card) - max(playable, default=0)
    return gained
