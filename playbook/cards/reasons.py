"""Why a move that is not listed is refused. It tells a player nothing that the table does not."""

from playbook.cards.duel import Duel
from playbook.cards.moves import Move
from playbook.refusal import Refusal

SACRIFICES = {
    1: "Rank 1 takes no sacrifice.",
    2: "Rank 2 takes one of your Minifigures as a sacrifice.",
    3: "Rank 3 takes two of your Rank 1 Minifigures as sacrifices, or one of Rank 2 or 3.",
}
UNLISTED = "That is not one of your moves. Send one of the duel’s `moves` back as it is.", "L2"


def illegal(duel: Duel, move: Move, listed: list[Move]) -> Refusal:
    if duel.attack:
        reason = "Say first whether Shadow negates the attack.", "L9"
    elif move.get("type") in ("summon", "idea"):
        reason = _not_played(duel, move, listed)
    elif move.get("type") == "attack":
        reason = _no_attack(duel, move, listed)
    else:
        reason = UNLISTED
    return Refusal("illegal-move", *reason)


def _like(move: Move, listed: list[Move], *names: str) -> bool:
    return any(all(legal.get(name) == move.get(name) for name in ("type", *names)) for legal in listed)


def _not_played(duel: Duel, move: Move, listed: list[Move]) -> tuple[str, str]:
    if duel.attacking:
        return "No card is played after the turn’s first attack.", "L2"
    if move.get("card") not in duel.players[duel.active].hand:
        return "That card is not in your hand.", "L2"
    card = duel.cards[move["card"]]
    if card.rank and move["type"] == "summon":
        if duel.summoned:
            return "You have already summoned a Minifigure this turn.", "L3"
        given = move.get("sacrifices")
        # The right two in the wrong order break no rule.
        turned = move | {"sacrifices": given[::-1]} if isinstance(given, list) else move
        if not any(_like(each, listed, "card", "sacrifices") for each in (move, turned)):
            return SACRIFICES[card.rank], "L3"
    elif not card.rank and move["type"] == "idea" and not _like(move, listed, "card", "target"):
        return f"{card.name} cannot be played on that. {card.text}", "L4"
    return UNLISTED


def _no_attack(duel: Duel, move: Move, listed: list[Move]) -> tuple[str, str]:
    if duel.turn == 1:
        return "Nobody attacks in the first turn.", "L1"
    if not _like(move, listed, "attacker"):
        return "The attacker must be one of your Minifigures that has not attacked this turn.", "L5"
    if not _like(move, listed, "target"):
        if move.get("target") is None:
            return "You cannot attack directly while your opponent has a Minifigure.", "L6"
        return "The target must be an enemy Minifigure.", "L5"
    if move.get("reckless") is True and not _like(move, listed, "attacker", "reckless"):
        return "The attacker needs Reckless, and more HLT than it would give up.", "L8"
    return UNLISTED
