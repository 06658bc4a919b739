"""The campaign as a keepsake. A long one comes in volumes, so that each prints in reasonable time."""

from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any

from battles.selectors import all_battles
from campaign.core.ranking import verdict
from campaign.core.standings import faction_figures
from campaign.exports.battle_blocks import told_battles
from campaign.exports.blocks import Block, Heading
from campaign.exports.chronicle import standings_table
from campaign.exports.post_blocks import told_posts
from campaign.maps.drawing import draw_map
from campaign.printing.cards import hero_cards
from factions.selectors import factions
from ledger.books import Books
from ledger.models import Phase
from playbook.refusal import Refusal

BATTLES_TO_A_VOLUME = 40


def yearbook_volume(books: Books, volume: str) -> dict[str, Any]:
    campaign = books.campaign
    battles = list(all_battles(books).order_by("number").values_list("pk", "round"))
    starts = range(0, len(battles) or 1, BATTLES_TO_A_VOLUME)
    volumes = {str(number): start for number, start in enumerate(starts, 1)}
    if volume not in volumes:
        raise Refusal("not-found", f"The yearbook has no such volume; its last is {len(volumes)}.")
    start, end = volumes[volume], volumes[volume] + BATTLES_TO_A_VOLUME
    # A round that runs on into the next volume has its posts there.
    posts = told_posts(
        books, battles[start][1] if start else 0, battles[end][1] - 1 if battles[end:] else None
    )
    reports = told_battles(books, 3, pk__in=[pk for pk, _ in battles[start:end]])
    blocks: list[Block] = []
    for round, told in groupby(merge(reports, posts, key=itemgetter(0)), itemgetter(0)):
        blocks.append(Heading(2, f"Round {round}" if round else "The founding"))
        blocks += [block for _, passage in told for block in passage]
    figures = faction_figures(books)
    return {
        "volume": volume,
        "volumes": list(volumes),
        "fought": len(battles),
        "map": draw_map(books),
        "verdict": verdict(figures, campaign) if campaign.phase == Phase.ENDED else "",
        "standings": standings_table(books, figures) if figures else None,
        "factions": factions(books),
        "heroes": hero_cards(books, factions(books)),
        "blocks": [(type(block).__name__, block) for block in blocks],
    }
