"""Turns with their orders and panels, as the caller may see them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from battles.models import Panel
from battles.stories.private_photos import may_see_story
from battles.stories.strips import panels_of
from campaign.models.turns import Orders, Turn
from campaign.turns.forum import ForumBattle, as_read
from campaign.turns.seals import Seen, seen


@dataclass(frozen=True)
class Told:
    turn: Turn
    title: str
    orders: list[Seen]
    panels: list[Panel]


def told(forum: ForumBattle, turns: Sequence[Turn]) -> list[Told]:
    """It takes the same few queries for any number of turns."""
    given = defaultdict(list)
    played = Orders.objects.filter(turn__in=[turn.pk for turn in turns if turn.published_at])
    for each in as_read(forum.books, played):
        given[each.turn_id].append(each)
    panels = panels_by_turn(forum, turns)
    return [
        Told(
            turn,
            forum.title(turn),
            _slips(forum, turn, given[turn.pk] if turn.published_at else forum.orders_for(turn).values()),
            panels[turn.pk],
        )
        for turn in turns
    ]


def _slips(forum: ForumBattle, turn: Turn, given: Iterable[Orders]) -> list[Seen]:
    """In turn order, which does not tell who wrote first."""
    by_key = {slip.faction.key: slip for slip in (seen(forum, each) for each in given)}
    return [by_key[key] for key in turn.factions if key in by_key]


def panels_by_turn(forum: ForumBattle, turns: Sequence[Turn]) -> dict[int, list[Panel]]:
    found = panels_of(forum.books, [turn.story_id for turn in turns if turn.story_id])
    return {
        turn.pk: [
            each for each in found.get(turn.story_id or 0, ()) if may_see_story(forum.books, each.story)
        ]
        for turn in turns
    }
