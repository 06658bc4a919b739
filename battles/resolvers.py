"""What the games that can resolve a battle add to its page and its result form."""

from battles.models import Battle, BattlePhase
from battles.wiring import PagePart, Suggestion, battle_wiring
from ledger.books import Books


def is_being_fought(battle: Battle) -> bool:
    return battle.phase in (BattlePhase.DEPLOYMENT, BattlePhase.COMBAT) and not battle.void


def panels(books: Books, battle: Battle) -> list[PagePart]:
    is_early = battle.phase == BattlePhase.MUSTER or battle.owes_bennies
    games = (game for game in battle_wiring.resolvers if game.in_muster or not is_early)
    return [panel for game in games for panel in game.panels(books, battle) if panel]


def suggested_result(books: Books, battle: Battle) -> Suggestion | None:
    """The result that a skirmish or duel suggests.

    Only until somebody reports: from then on the form starts from their report.
    """
    found = (game.suggestion(books, battle) for game in battle_wiring.resolvers if is_being_fought(battle))
    return next(filter(None, found), None)
