"""What the game is waiting for that a deadline can end, and the move that the rules then make."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from battles.hosting import awaited_factions, in_turns
from battles.models import Battle, BattlePhase, Claim
from battles.selectors import awaited, engagements, muster_debts, open_battles
from campaign.core.rounds import holders_of_offensives, turn_mark, waiting_for
from campaign.core.turn_tasks import orders_deed
from campaign.models.timetable import Stage
from factions.models import Faction
from ledger.books import Books
from ledger.models import Phase

# What each kind of deadline does, and by which rule.
OUTCOMES = {
    Stage.DECLARE: ("The Faction passes.", "O1"),
    Stage.MUSTER: (
        "The muster is forced. An Offensive with no force calls the battle off, and passes.",
        "M8",
    ),
    Stage.CONFIRM: ("The result is confirmed as it was reported.", "P1"),
    Stage.FATE: ("The victor keeps the Battlefield.", "P11"),
    Stage.DEVELOP: ("The next round begins.", "V7"),
}


@dataclass(frozen=True)
class Wait:
    stage: Stage
    mark: str  # the same for as long as it is the same wait
    factions: list[Faction]
    deed: str  # follows "the Lions must"
    otherwise: str  # follows "or"
    command: str
    fields: dict[str, Any]
    # B4: who is told in place of a command, and their battle's key.
    host: tuple[int | None, str] | None = None

    @property
    def title(self) -> str:
        return self.deed[0].upper() + self.deed[1:]


def waits(books: Books) -> dict[str, Wait]:
    """By mark. No battle's result is among them: only people can say how it ended."""
    return {wait.mark: wait for wait in _waits(books)}


def _waits(books: Books) -> Iterator[Wait]:
    round = books.campaign.round
    if books.campaign.phase == Phase.DEVELOPMENT:
        deed, otherwise = "finish developing", f"round {round + 1} begins anyway"
        yield Wait(
            Stage.DEVELOP, f"develop:{round}", waiting_for(books), deed, otherwise, "close-development", {}
        )
    elif books.campaign.phase == Phase.OFFENSIVE:
        engaged = engagements(books)
        for faction in holders_of_offensives(books):
            if faction not in engaged:  # O7: it cannot declare, so its time does not run
                mark, fields = turn_mark(books, faction), {"faction": faction.key}
                deed, otherwise = "declare an Offensive", "it is passed"
                yield Wait(Stage.DECLARE, mark, [faction], deed, otherwise, "pass-offensive", fields)
        for battle, state in in_turns(books):
            if state.mark and state.awaited:
                silent, deed = awaited_factions(books, state), orders_deed(battle, state)
                host = state.host_id, battle.key
                yield Wait(Stage.ORDERS, state.mark, silent, deed, "the host may play on", "", {}, host)
        for battle in open_battles(books):
            if battle.phase == BattlePhase.MUSTER:
                yield _muster(books, battle)
            # F5: a report that no Faction can confirm names its own bricks, and waits for a GM in person.
            elif battle.phase == BattlePhase.SPOILS and not battle.owes_settling and awaited(books, battle):
                yield _spoils(books, battle)


def _muster(books: Books, battle: Battle) -> Wait:
    otherwise, command = "the muster closes as it stands", "close-muster"
    fields: dict[str, Any] = {"battle": battle.key, "force": True}
    if "force" in muster_debts(books, battle).get(battle.offensive, ()):
        # M8 cannot force it, and no force is picked for an attacker. One batch is one undo.
        otherwise, command = f"it is called off if {battle.offensive} sent no force", "batch"
        who = {"faction": battle.offensive.key}
        fields = {
            "commands": [{"type": "call-off", "battle": battle.key, **who}, {"type": "pass-offensive", **who}]
        }
    deed = f"finish the muster for {battle.mention}"
    return Wait(Stage.MUSTER, f"muster:{battle.pk}", awaited(books, battle), deed, otherwise, command, fields)


def _spoils(books: Books, battle: Battle) -> Wait:
    fields: dict[str, Any] = {"battle": battle.key}
    factions = awaited(books, battle)
    if battle.confirmed:
        fields |= {"faction": factions[0].key, "choice": Claim.KEEP.value}
        deed = f"choose the fate of {battle.place}"
        return Wait(
            Stage.FATE, f"fate:{battle.pk}", factions, deed, "it is kept", "claim-battlefield", fields
        )
    # Each report has its own clock, or one swapped in at the last second would stand unread.
    mark, deed = f"confirm:{battle.pk}:{battle.moved_at}", f"confirm the result of {battle.mention}"
    return Wait(Stage.CONFIRM, mark, factions, deed, "it stands as reported", "confirm-result", fields)
