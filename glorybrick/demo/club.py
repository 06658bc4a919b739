"""The demo's data away from the table: stories, game nights, deadlines and plans."""

from datetime import timedelta

from django.utils import timezone

from battles.selectors import battle_keyed
from battles.stories import photo_editing, writing
from battles.stories.pictures import prepare
from campaign.plans.authors import own_faction
from campaign.plans.drafting import replace_plans
from campaign.plans.standing_orders import give_orders
from campaign.timetable.nights import add_nights
from campaign.timetable.setting import pause, set_deadlines
from glorybrick.demo.sketch import siege
from glorybrick.demo.story import LIONS, NINJAS, PIRATES, RANGERS
from glorybrick.demo.table import Storyteller, Troops, keys, take

REPLIES = [
    ("battle-3", LIONS, "It was a *very good* chandelier, and the Ninjas will be getting the bill."),
    ("battle-5", LIONS, "We lent them our sandwiches. **Skull Cove will burn.**"),
    ("battle-5", NINJAS, "We lost the Pass, but had the best seats for what came next."),
    ("battle-8", RANGERS, "Captain’s log: the Moon Rover is not stuck. It is *surveying* the ditch."),
]


def meet(table: Storyteller) -> None:
    _reply(table)
    _illustrate(table)
    _fix_dates(table)
    _plot(table)


def _reply(table: Storyteller) -> None:
    for battle, faction, text in REPLIES:
        with writing.writing(table.books_of(table.players[faction])) as books:
            writing.tell(books, battle_keyed(books, battle), None, text, "")


def _illustrate(table: Storyteller) -> None:
    with writing.writing(table.books_of(table.gm)) as books:
        battle = battle_keyed(books, "battle-8")
        drawn = prepare(siege(battle.offensive.colour, own_faction(books, PIRATES).colour))
        [photo] = photo_editing.add_photos(
            books, battle, [drawn], "A sketch of the Rangers at the quarry wall"
        )
        photo_editing.approve(books, photo, True)


def _fix_dates(table: Storyteller) -> None:
    """Add game nights and deadlines.

    The deadlines are paused, so that a demo left for a week does not play itself.
    """
    books, day = table.books_of(table.gm), timezone.localdate() + timedelta(weeks=1)
    add_nights(books, {"place": "the club hall", "date": day.isoformat(), "time": "19:00", "weeks": 8})
    set_deadlines(books, {"declare": {"hours": 72}, "muster": {"hours": 72}, "confirm": {"hours": 48}})
    pause(books, {"paused": True})


def _plot(table: Storyteller) -> None:
    """Give the Pirates, who have the next Offensive, plans and standing orders."""
    army = [unit for unit in table.state["units"] if unit["faction"] == PIRATES]

    def force(troops: Troops) -> list[str]:
        return keys(take(list(army), troops))

    books = table.books_of(table.players[PIRATES])
    pirates = own_faction(books, PIRATES)
    landing = force({"Captain Redbeard": 1, "Swabbie": 6, "First Mate": 1})
    raiders = force({"Captain Redbeard": 1, "Swabbie": 4})
    plans = [
        {"kind": "assault", "battlefield": "rum-island", "units": landing},
        {"kind": "raid", "battlefield": "whispering-woods", "units": raiders},
    ]
    replace_plans(books, pirates, plans)
    give_orders(books, pirates, {"garrisons": {"old-quarry": force({"Swabbie": 4, "Musketeer": 2})}})
