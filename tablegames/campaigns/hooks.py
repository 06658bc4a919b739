"""What the battle pages and a guest's sign-in code know of skirmishes and duels."""

from typing import Any

from django.db.models import FilteredRelation, Q, QuerySet
from django.urls import ResolverMatch, reverse

from battles.hosting import hosted
from battles.models import Battle
from battles.resolvers import is_being_fought
from battles.selectors import mine_at_table
from battles.stories.read_ahead import may_have
from battles.wiring import PagePart, Resolver, Suggestion, battle_wiring
from ledger.books import Books
from ledger.models import Campaign
from ledger.queries import built_once
from ledger.wiring import wiring
from tablegames.campaigns.duel_hooks import duel_panel, duel_suggestion
from tablegames.campaigns.results import result_of
from tablegames.games import games
from tablegames.models import Duel, DuelPact, Skirmish
from tablegames.models.skirmishes import Stage
from tablegames.skirmishes.current import muster_mark

PANEL = "tablegames/campaigns/panel.html"


@built_once
def _with_games(battle_id: int, mark: str) -> QuerySet[Battle]:
    """A row for each of the battle's skirmishes, newest first; or one row, if it has none."""
    joined: QuerySet[Any] = Battle.objects.filter(pk=battle_id).annotate(
        skirmish=FilteredRelation("skirmishes"),
        proposal=FilteredRelation("pacts", condition=Q(pacts__muster=mark)),
    )
    return joined.select_related("skirmish", "proposal__duel").order_by("-skirmish__id")


def _games_of(books: Books, battle: Battle) -> tuple[Skirmish | None, DuelPact | None]:
    """`skirmish_of` and `proposal_of` in one query, which is all that the battle page has to spare."""
    if not may_have(battle, "games"):
        return None, None
    mark = muster_mark(books, battle)
    rows = list(_with_games(battle.pk, mark))
    skirmishes = (row.skirmish for row in rows if hasattr(row, "skirmish"))
    latest = next((each for each in skirmishes if each.lineup.get("muster") == mark), None)
    return latest, getattr(rows[0], "proposal", None) if rows else None


def panels(books: Books, battle: Battle) -> list[PagePart | None]:
    """The battle page's panels for a skirmish and a duel.

    Once either game has begun, the other is no longer offered. A battle with a host is offered neither.
    """
    if books.caller.public:
        return []
    skirmish, proposal = _games_of(books, battle)
    if hosted(books, battle) and not (skirmish or proposal):
        return []
    duel = duel_panel(books, battle, proposal) if proposal or not skirmish else None
    table = _skirmish_panel(books, battle, skirmish) if skirmish or not (proposal and proposal.duel) else None
    return [duel, table] if proposal else [table, duel]


def _skirmish_panel(books: Books, battle: Battle, skirmish: Skirmish | None) -> PagePart | None:
    fought = is_being_fought(battle)
    plays = fought and bool(mine_at_table(books, battle))
    if skirmish is None:
        return PagePart(PANEL, {"games": games().values()}) if plays else None
    table = skirmish.table()
    shown = {
        "skirmish": skirmish,
        "game": games()[skirmish.game],
        "table": table,
        "plays": plays,
        "fought": fought,
        "winner": table.side(table.winner).name if table.winner else "",
        "sides": [
            (side.name, len(table.standing(side.key)), sum(each.side == side.key for each in table.pieces))
            for side in table.sides
        ],
    }
    return PagePart(PANEL, shown, under_way=fought)


def suggestion(books: Books, battle: Battle) -> Suggestion | None:
    """The result to suggest. If both a skirmish and a duel have ended, the later counts."""
    skirmish, proposal = _games_of(books, battle)
    duel = proposal.duel if proposal and proposal.duel and proposal.duel.over else None
    if skirmish is None or skirmish.stage != Stage.OVER or (duel and duel.moved_at > skirmish.moved_at):
        return duel_suggestion(books, battle, proposal)
    source, address = f"the {games()[skirmish.game].title} skirmish", reverse("skirmish", args=[skirmish.pk])
    return Suggestion(source, address, result_of(books, battle, skirmish))


def open_to_guests(route: ResolverMatch, campaign: Campaign) -> bool:
    for model, start in ((Skirmish, "skirmishes/<int:id>/"), (Duel, "duels/<int:id>/")):
        if route.route.removeprefix("api/v1/").startswith(start):
            return model.objects.filter(pk=route.kwargs["id"], battle__campaign=campaign).exists()
    return False


def install() -> None:
    battle_wiring.game_models += [Skirmish, DuelPact]
    battle_wiring.resolvers.append(Resolver(panels, suggestion))
    wiring.open_to_guests.append(open_to_guests)
