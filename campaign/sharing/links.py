"""Publishing a battle, and taking its address back."""

import re

from django.urls import reverse

from battles.models import BATTLE_GONE, Battle
from campaign.models import BattleLink
from campaign.notices.posting import waiting_posts
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.commands import require_gm
from playbook.refusal import Refusal

KEY = re.compile(r"[\w-]{22}", re.ASCII)


def link_of(battle: Battle) -> BattleLink | None:
    return BattleLink.objects.filter(battle=battle.pk).first()


def is_published(battle_id: int) -> bool:
    return BattleLink.objects.filter(battle=battle_id).exists()


def publish(books: Books, battle: Battle) -> tuple[BattleLink, bool]:
    """The battle's link, and whether it is new. One that is published already keeps its address."""
    require_gm(books, "publish a battle")
    return BattleLink.objects.get_or_create(campaign_id=books.campaign.pk, battle_id=battle.pk)


def revoke(books: Books, battle: Battle, key: str | None = None) -> None:
    """With `key`, only that address: a form that is sent again must not end a later one."""
    require_gm(books, "revoke a battle’s public address")
    links = BattleLink.objects.filter(battle=battle.pk)
    revoked, _ = (links if key is None else links.filter(key=key if KEY.fullmatch(key) else "")).delete()
    if revoked:
        page = reverse("battle", args=[books.campaign.slug, battle.key])  # its turns' pages are below it
        waiting_posts(books.campaign.pk).filter(link__startswith=page).delete()


def opened_by(key: str) -> BattleLink:
    """An undone battle's address is dead for as long as the battle is."""
    links = BattleLink.objects.exclude(BATTLE_GONE)
    if KEY.fullmatch(key) and (link := links.filter(key=key).select_related("campaign").first()):
        return link
    raise Refusal("not-found", "No battle is published at this address. It may have been taken down.")


def as_stranger(link: BattleLink) -> tuple[Books, Battle]:
    books = Books(link.campaign, Caller.onlooker())
    return books, books.get(Battle, link.battle_id)
