"""The demo's forum battle: two turns told, and a third that waits for the Lions' orders."""

from collections.abc import Sequence
from typing import Any

from battles.models import Photo
from battles.rolls.rolling import roll
from battles.stories import panels
from battles.stories.pictures import prepare
from campaign.turns import drafts
from campaign.turns.forum import changing, forum_keyed
from campaign.turns.hosting import name_host
from campaign.turns.orders import give_for_turn
from campaign.turns.publishing import publish_given
from factions.seating import seat
from glorybrick.demo.sketch import Scene, siege
from glorybrick.demo.story import LIONS, PIRATES
from glorybrick.demo.table import Storyteller
from ledger.gateway import open_campaign
from ledger.models import Role

NAME, BATTLE = "The Great Sandwich Siege", "battle-1"
RED, GOLD = "#c91a09", "#f2b705"


def play_online(club: Storyteller) -> None:
    """A campaign of its own, with the same accounts. Its GM is the host."""
    table = Storyteller(open_campaign(club.gm, NAME), club.gm)
    table.gm_does("found-faction", name="Lion Knights", headquarters="Lion Keep", colour=RED, emblem="lion")
    table.gm_does(
        "found-faction", name="Skull Pirates", headquarters="Fort Crumb", colour=GOLD, emblem="skull"
    )
    for faction, player in club.players.items():
        if faction in (LIONS, PIRATES):
            table.players[faction] = player
            seat(table.campaign, player, Role.PLAYER, [faction])
        else:
            seat(table.campaign, player, Role.SPECTATOR)
    table.recruit(LIONS, 4, "Knight")
    table.recruit(PIRATES, 3, "Swabbie")
    table.gm_does("start-campaign")
    table.declare(LIONS, "assault", battlefield="fort-crumb")
    table.muster(LIONS, {"Knight": 4})
    table.garrison(PIRATES, {"Swabbie": 3})
    name_host(table.books_of(table.gm), BATTLE, {"host": table.gm.username, "together": True, "hours": 168})
    table.fight(LIONS)
    _play_turns(table)


def _play_turns(table: Storyteller) -> None:
    _order(table, LIONS, 1, "Everybody forward, in a line. Ask politely for the sandwiches back.")
    _order(table, PIRATES, 1, "Stay on the wall. If they come near, fire the cannon. Keep chewing.")
    shot = roll(table.books_of(table.gm), BATTLE, "2d6+1", "Cannon")[0].text
    opening = [
        ("Dawn at Fort Crumb. Four Knights have come about their lunch.", Scene()),
        (
            f"The Pirates’ reply is round, and made of iron. {shot}",
            Scene((120, 205, 290), fallen=(10,), blast=(90, 400)),
        ),
    ]
    _publish(table, 1, opening, {"unit": "knight-1", "by": PIRATES})

    _order(table, LIONS, 2, "No more asking. Find the loose brick at the bottom, and pull.")
    _order(table, PIRATES, 2, "Reload! Nobody stand on the wobbly bit.")
    heave = roll(table.books_of(table.gm), BATTLE, "3d6", "Heave")[0].text
    charge = Scene((270, 350, 445), fallen=(10,), blast=(560, 380))
    rubble = Scene((250, 335, 420), defenders=(700, 790), fallen=(10,), toppled=(520,), courses=3)
    told = [
        (f"The Knights find the loose brick. {heave}", charge),
        ("Somebody stood on the wobbly bit.", rubble),
    ]
    photo = _publish(table, 2, told, {"unit": "swabbie-1", "by": LIONS})

    marks = [
        {"kind": "arrow", "points": [740, 440, 500, 690]},
        {"kind": "circle", "points": [400, 600, 520, 920]},
    ]
    _order(table, PIRATES, 3, "Both jump on the one in front. Save the pickle.", photo=photo, marks=marks)


def _order(table: Storyteller, faction: str, number: int, text: str, **drawing: Any) -> None:
    give_for_turn(
        table.books_of(table.players[faction]), BATTLE, number, {"faction": faction, "text": text, **drawing}
    )


def _publish(
    table: Storyteller, number: int, told: Sequence[tuple[str, Scene]], fallen: dict[str, str]
) -> int:
    """Returns the id of the turn's last photo."""
    pictures = [prepare(siege(RED, GOLD, scene)) for _, scene in told]
    with changing(table.books_of(table.gm)) as books:
        added = panels.add_photo_panels(books, drafts.draft_of(forum_keyed(books, BATTLE)), pictures)
    photos = [each.photo_id or 0 for each in added]
    given = {
        "panels": [{"text": text, "photo": photo} for (text, _), photo in zip(told, photos, strict=True)],
        "casualties": [{"fate": "destroyed", **fallen}],
    }
    publish_given(table.books_of(table.gm), BATTLE, number, given)
    Photo.objects.filter(pk__in=photos).update(approved=True)
    return photos[-1]
