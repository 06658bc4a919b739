"""Blocks for a reader outside the site, who can follow only a published battle's addresses."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaign.exports.blocks import Block, Heading, Link, Picture
from campaign.models import BattleLink
from ledger.models import Campaign

READ_IT = "Read the whole battle"


def public_addresses(campaign: Campaign, site: str) -> dict[int, str]:
    """Each published battle's address, by its id. `site` is from `public_site`: without one, there are none."""
    links = BattleLink.objects.filter(campaign=campaign.pk) if site else []
    return {link.battle_id: site + link.path for link in links}


def photo_address(battle_address: str, photo_id: int, *, small: bool = False) -> str:
    return f"{battle_address}{photo_id}{'-small' if small else ''}.jpg"


def addressed(picture: Picture, battle_address: str) -> Picture:
    """The picture with its addresses, if a stranger could fetch it."""
    if not (battle_address and picture.photo and picture.photo.approved):
        return picture
    large, small = (photo_address(battle_address, picture.photo.pk, small=each) for each in (False, True))
    return replace(picture, address=large, small_address=small)


def for_outside(blocks: Iterable[Block], addresses: dict[int, str]) -> Iterator[Block]:
    """The same blocks, in which a published battle has its link and its approved pictures."""
    for block in blocks:
        if isinstance(block, Picture) and block.panel:
            block = addressed(block, addresses.get(block.panel.story.battle_id or 0, ""))
        yield block
        if isinstance(block, Heading) and block.battle_id in addresses:
            yield Link(READ_IT, addresses[block.battle_id])
