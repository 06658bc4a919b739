"""Reading a round's battles with whether each has stories, layout photos or games, so that a page need not ask."""

from battles.models import Battle, Photo, Story
from battles.wiring import battle_wiring
from ledger.books import Books
from ledger.models import Phase
from ledger.queries import any_matching, rows_where


def read_open_round(books: Books) -> None:
    """The one query of `selectors.open_battles`. Call it before anything else reads a battle."""
    campaign = books.campaign
    if campaign.phase == Phase.OFFENSIVE:
        games = [any_matching(model, "battle_id", Battle) for model in battle_wiring.game_models]
        battles = rows_where(
            Battle,
            {"void": False, "campaign_id": campaign.pk, "round": campaign.round},
            has_stories=any_matching(Story, "battle_id", Battle),
            has_layout=any_matching(Photo, "battlefield_id", Battle, "battlefield_id"),
            has_games=" OR ".join(["FALSE", *games]),
        )
        books.adopt_all(Battle, battles, round=campaign.round)


def may_have(battle: Battle, what: str) -> bool:
    """False only if the battle was read here, and has no "stories", no "layout" or no "games"."""
    return bool(getattr(battle, f"has_{what}", True))
