"""From taps to a move. Everything is read from the listed moves, so the table holds no rule of its own."""

from dataclasses import dataclass

from playbook.cards.moves import Move

DIRECT = "opponent"


def taps(move: Move) -> list[str]:
    """What is tapped to make a move: the card that acts, and then the rest in any order."""
    match move["type"]:
        case "summon":
            return [f"hand-{move['card']}", *(f"figure-{id}" for id in move["sacrifices"])]
        case "idea" if move["target"] is None:
            return [f"hand-{move['card']}"]
        case "idea":
            place = "discard" if isinstance(move["target"], str) else "figure"
            return [f"hand-{move['card']}", f"{place}-{move['target']}"]
        case "attack":
            target = DIRECT if move["target"] is None else f"figure-{move['target']}"
            return [f"figure-{move['attacker']}", target]
    return []


@dataclass(frozen=True)
class Tap:
    """What tapping something does: it makes `move`, or else leaves `picks` picked."""

    picks: str
    move: Move | None = None
    state: str = "lit"  # or `picked`, or `spare` for a card that would begin another move


class Picking:
    def __init__(self, moves: list[Move], picks: list[str]) -> None:
        self._ways = [(way, move) for move in moves if (way := taps(move))]
        # Picks that lead to no move are left over from an earlier page.
        self.picks = picks if len(set(picks)) == len(picks) and self._following(picks) else []

    def _following(self, picks: list[str]) -> list[tuple[list[str], Move]]:
        return [(way, move) for way, move in self._ways if way[:1] == picks[:1] and set(picks) <= set(way)]

    def _made_by(self, picks: list[str]) -> list[Move]:
        return [move for way, move in self._following(picks) if len(way) == len(picks)]

    @property
    def ready(self) -> list[Move]:
        """Moves with nothing more to pick. There are two when Reckless has a question."""
        return self._made_by(self.picks)

    def tap(self, name: str) -> Tap | None:
        if name in self.picks:
            left = [] if name == self.picks[0] else [each for each in self.picks if each != name]
            return Tap(" ".join(left), state="picked")
        if self.picks and self._following(picks := [*self.picks, name]):
            made = self._made_by(picks)
            return Tap(" ".join(picks), made[0] if len(made) == 1 else None)
        if self._following([name]):
            return Tap(name, state="spare" if self.picks else "lit")
        return None
