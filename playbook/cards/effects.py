"""What can happen to players and Minifigures. Each says what it did, in events that both players may see."""

from typing import Any

from playbook.cards.card import OFFERING, Effect
from playbook.cards.duel import Duel, Minifigure

# `{"event": …, "player": …}`, with `card`, `id` and `amount` where they apply. `player` is whom it befell.
Event = dict[str, Any]


def told(event: str, player: int, figure: Minifigure | None = None, **more: Any) -> Event:
    return {
        "event": event,
        "player": player,
        **({"card": figure.card, "id": figure.id} if figure else {}),
    } | more


def lose(duel: Duel, player: int, ending: str) -> list[Event]:
    if duel.winner is not None:
        return []
    duel.winner, duel.ending, duel.attack = 1 - player, ending, None
    return [told("lost", player, ending=ending)]


def draw(duel: Duel, player: int, count: int) -> list[Event]:
    """L11: one who must draw from an empty deck loses."""
    own = duel.players[player]
    drawn = min(count, len(own.deck))
    own.hand += [own.deck.pop() for _ in range(drawn)]
    events = [told("drew", player, amount=drawn)] if drawn else []
    return events + (lose(duel, player, "deck") if drawn < count else [])


def change_life(duel: Duel, player: int, amount: int) -> list[Event]:
    own = duel.players[player]
    own.life = max(own.life + amount, 0)
    return [told("life", player, amount=amount), *([] if own.life else lose(duel, player, "life"))]


def damage(duel: Duel, owner: int, figure: Minifigure, amount: int) -> list[Event]:
    """L5."""
    figure.hlt -= amount
    events = [told("damage", owner, figure, amount=amount)]
    if figure.hlt <= 0:
        _discard(duel, owner, figure)
        events += [
            told("destroyed", owner, figure),
            *change_life(duel, owner, -2 * duel.cards[figure.card].rank),
        ]
    return events


def sacrifice(duel: Duel, owner: int, figure: Minifigure) -> list[Event]:
    """L3, L10."""
    _discard(duel, owner, figure)
    card = duel.cards[figure.card]
    gained = change_life(duel, owner, 2 * card.rank) if card.effect(OFFERING) else []
    return [told("sacrifice", owner, figure), *gained]


def _discard(duel: Duel, owner: int, figure: Minifigure) -> None:
    duel.players[owner].minifigures.remove(figure)
    duel.players[owner].discard.append(figure.card)


def take_effect(duel: Duel, effect: Effect, target: Any) -> list[Event]:
    """L4: one effect of the active player's Idea."""
    player = duel.active
    match effect.kind:
        case "draw":
            return draw(duel, player, effect.amount)
        case "gain":
            return change_life(duel, player, effect.amount)
        case "burn":
            return change_life(duel, 1 - player, -effect.amount)
        case "recall":
            duel.players[player].discard.remove(target)
            duel.players[player].hand.append(target)
            return [told("recall", player, card=target)]
    owner = player if effect.reach.startswith("friend") else 1 - player
    everyone = effect.reach in ("friends", "enemies")
    reached = [each for each in duel.players[owner].minifigures if everyone or each.id == target]
    events = []
    for figure in reached:
        if duel.winner is None:  # nothing happens after a loss
            events += _touch(duel, owner, figure, effect)
    return events


def _touch(duel: Duel, owner: int, figure: Minifigure, effect: Effect) -> list[Event]:
    match effect.kind:
        case "damage":
            return damage(duel, owner, figure, effect.amount)
        case "sacrifice":
            return sacrifice(duel, owner, figure)
        case "toughen":
            figure.hlt += effect.amount
        case "sharpen":
            figure.sharpened += effect.amount
        case "weaken":
            figure.sharpened -= effect.amount
        case "rally":
            figure.rallied += effect.amount
        case "send-back":
            duel.players[owner].minifigures.remove(figure)
            duel.players[owner].hand.append(figure.card)
        case _:
            raise ValueError(f"An Idea cannot have the effect {effect.kind}.")
    return [told(effect.kind, owner, figure, amount=effect.amount)]
