"""The pinned announcement or the fresh post that takes the place of the latest news. It needs no query."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from campaign.now.news import News
from campaign.posts.front_page import FRESH
from factions.models import Faction
from ledger.books import Books

# After this, one that is still pinned gives way to any news.
ANNOUNCED_FOR = timedelta(weeks=1)


@dataclass(frozen=True)
class Featured:
    story: int
    is_announcement: bool
    at: datetime
    author: str
    faction: Faction | None
    words: str
    photo: int | None


def featured_post(books: Books, news: News | None) -> Featured | None:
    listed, now = books.campaign.front_page, timezone.now()
    pinned = None if books.caller.public else _read(books, listed.get("pinned"), is_announcement=True)
    if pinned and now - pinned.at < ANNOUNCED_FOR:
        return pinned
    post = _read(books, listed.get("post"), is_announcement=False)
    if post and now - post.at < FRESH and not (news and _is_newer(news, post.at, listed["post"]["revision"])):
        return post
    return None if news else pinned


def _is_newer(news: News, at: datetime, revision: int) -> bool:
    result = news.battle.settled and news.battle.moved_at > revision
    return result or bool(news.photo and news.photo.added_at > at)


def _read(books: Books, summary: dict[str, Any] | None, *, is_announcement: bool) -> Featured | None:
    if not summary or not any((seen := summary["players" if books.caller.plays else "spectators"]).values()):
        return None
    faction = next((each for each in books.find(Faction) if each.pk == summary["faction"]), None)
    at = datetime.fromisoformat(summary["at"])
    return Featured(
        summary["id"], is_announcement, at, summary["author"], faction, seen["words"], seen["photo"]
    )
