"""What the battle pages and a guest's sign-in code know of skirmishes."""

from django.urls import ResolverMatch, reverse

from battles.models import Battle
from battles.selectors import fighting
from battles.ways import WAYS, Panel, Suggestion, Way, is_being_fought
from factions.seating import may_act_for
from ledger.books import Books
from ledger.confinement import ALSO_OPEN
from ledger.models import Campaign
from tablegames.campaigns.results import result_of
from tablegames.campaigns.standing import skirmish_of
from tablegames.games import games
from tablegames.models import Skirmish
from tablegames.models.skirmishes import Stage

PANEL = "tablegames/campaigns/panel.html"


def panel(books: Books, battle: Battle) -> Panel | None:
    if books.caller.public:
        return None
    skirmish, fought = skirmish_of(books, battle), is_being_fought(battle)
    plays = fought and any(may_act_for(books, party.faction) for party in fighting(books, battle))
    if skirmish is None:
        return Panel(PANEL, {"games": games().values()}) if plays else None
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
    return Panel(PANEL, shown, under_way=fought)


def suggestion(books: Books, battle: Battle) -> Suggestion | None:
    skirmish = skirmish_of(books, battle)
    if skirmish is None or skirmish.stage != Stage.OVER:
        return None
    source, address = f"the {games()[skirmish.game].title} skirmish", reverse("skirmish", args=[skirmish.pk])
    return Suggestion(source, address, result_of(books, battle, skirmish))


def open_to_guests(route: ResolverMatch, campaign: Campaign) -> bool:
    if not route.route.removeprefix("api/v1/").startswith("skirmishes/<int:id>/"):
        return False
    return Skirmish.objects.filter(pk=route.kwargs["id"], battle__campaign=campaign).exists()


WAYS.append(Way(panel, suggestion))
ALSO_OPEN.append(open_to_guests)
