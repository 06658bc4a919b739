"""Dealing a duel, and the state that follows a move."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from playbook.cards import effects
from playbook.cards.card import RECKLESS, SHADOW, SHADOW_HLT, SHADOW_LIFE, Card
from playbook.cards.catalogue import CARDS
from playbook.cards.duel import Attack, Duel, Minifigure, Player
from playbook.cards.effects import Event, told
from playbook.cards.moves import Move, legal_moves
from playbook.cards.reasons import illegal
from playbook.refusal import Refusal, invalid

LIFE, HAND = 30, 4
FAIR_START_CARDS = 2  # L12
Deck = Mapping[str, int]


def deal(
    decks: Sequence[Deck],
    seed: str,
    first: int | None = None,
    extra_life: Sequence[int] = (0, 0),
    cards: Mapping[str, Card] = CARDS,
    fair_start: bool = False,
) -> Duel:
    """L1, up to the first player's first draw. The seed is not kept in the duel."""
    players = []
    for number, deck in enumerate(decks):
        copies = [(key, copy) for key, count in deck.items() for copy in range(count)]
        shuffled = [key for key, copy in sorted(copies, key=lambda each: _lot(seed, number, *each))]
        players.append(Player(LIFE + extra_life[number], LIFE + extra_life[number], shuffled))
    used = {key: cards[key] for deck in decks for key in deck}
    duel = Duel(used, players, _lot(seed, "first")[0] % 2 if first is None else first)
    for number in (0, 1):
        more = 1 if number == duel.active else FAIR_START_CARDS * fair_start
        effects.draw(duel, number, HAND + more)
    return duel


def _lot(*parts: object) -> bytes:
    """A hash, since `random` may shuffle otherwise in another Python, and can be worked backwards."""
    return sha256(":".join(map(str, parts)).encode()).digest()


def play(duel: Duel, player: int, move: Any) -> tuple[Duel, list[Event]]:
    """The next state, and what happened. The state that is given is left as it is."""
    following = duel.copy()
    return following, apply(following, _listed(duel, player, move))


def concede(duel: Duel, player: int) -> tuple[Duel, list[Event]]:
    _check_not_over(duel)
    following = duel.copy()
    following.step += 1
    return following, effects.lose(following, player, "conceded")


def _check_not_over(duel: Duel) -> None:
    if duel.winner is not None:
        raise Refusal("wrong-phase", "This duel is over.", "L1")


def _listed(duel: Duel, player: int, move: Any) -> Move:
    if not isinstance(move, dict) or type(move.get("step")) is not int:
        raise invalid("A move is one of the duel’s `moves`, sent back as it is.")
    _check_not_over(duel)
    if move["step"] != duel.step:
        raise Refusal("stale", "The duel has moved on, so nothing was done. Look again first.")
    if player != duel.to_move:
        raise Refusal("not-your-turn", "It is your opponent’s move.", "L2")
    listed = legal_moves(duel, player)
    for legal in listed:
        # Python takes true for 1, so the spelling is compared too.
        if legal == move and all(repr(move[name]) == repr(value) for name, value in legal.items()):
            return legal
    raise illegal(duel, move, listed)


def apply(duel: Duel, move: Move) -> list[Event]:
    """Make one of `legal_moves`, in place and unchecked."""
    duel.step += 1
    return _MAKERS[move["type"]](duel, move)


def _summon(duel: Duel, move: Move) -> list[Event]:
    own, events = duel.players[duel.active], []
    for id in move["sacrifices"]:
        events += effects.sacrifice(duel, duel.active, own.minifigure(id))
    own.hand.remove(move["card"])
    duel.summoned = True
    duel.figures_summoned += 1
    own.minifigures.append(Minifigure(duel.figures_summoned, move["card"], duel.cards[move["card"]].hlt))
    return [*events, told("summon", duel.active, own.minifigures[-1])]


def _idea(duel: Duel, move: Move) -> list[Event]:
    own, events = duel.players[duel.active], [told("idea", duel.active, card=move["card"])]
    own.hand.remove(move["card"])
    for effect in duel.cards[move["card"]].effects:
        if duel.winner is None:
            events += effects.take_effect(duel, effect, move["target"])
    own.discard.append(move["card"])
    return events


def _attack(duel: Duel, move: Move) -> list[Event]:
    defender = 1 - duel.active
    attacker = duel.players[duel.active].minifigure(move["attacker"])
    attacker.attacked = duel.attacking = True
    atk, events = duel.atk(duel.active, attacker), []
    if move["reckless"] and (reckless := duel.cards[attacker.card].effect(RECKLESS)):  # L8
        attacker.hlt -= reckless.amount
        atk += reckless.amount
        events.append(told("reckless", duel.active, attacker, amount=reckless.amount))
    if move["target"] is None:  # L6
        events.append(told("attack", duel.active, attacker, amount=atk, target=None))
        return events + effects.change_life(duel, defender, -atk)
    target = duel.players[defender].minifigure(move["target"])
    events.append(told("attack", duel.active, attacker, amount=atk, target=target.card))
    can_pay = target.hlt > SHADOW_HLT and duel.players[defender].life > SHADOW_LIFE
    if can_pay and duel.cards[target.card].effect(SHADOW):
        duel.attack = Attack(attacker.id, target.id, atk)
        return events
    return events + effects.damage(duel, defender, target, atk)


def _shadow(duel: Duel, move: Move) -> list[Event]:
    """L9."""
    attack, duel.attack, defender = duel.attack, None, 1 - duel.active
    assert attack is not None
    target = duel.players[defender].minifigure(attack.target)
    if not move["negate"]:
        return effects.damage(duel, defender, target, attack.atk)
    target.hlt -= SHADOW_HLT
    return [
        told("shadow", defender, target, amount=SHADOW_HLT),
        *effects.change_life(duel, defender, -SHADOW_LIFE),
    ]


def _end_turn(duel: Duel, move: Move) -> list[Event]:
    for figure in duel.players[duel.active].minifigures:
        figure.attacked, figure.rallied = False, 0
    duel.active, duel.summoned, duel.attacking = 1 - duel.active, False, False
    duel.turn += 1
    return [told("turn", duel.active, amount=duel.turn), *effects.draw(duel, duel.active, 1)]


_MAKERS = {"summon": _summon, "idea": _idea, "attack": _attack, "shadow": _shadow, "end-turn": _end_turn}
