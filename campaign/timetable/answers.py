"""Who is coming to a game night. An answer is no part of the game, so it makes no entry."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import F

from campaign.models.timetable import GameNight, NightAnswer
from campaign.timetable.fields import AnswerFields
from campaign.timetable.nights import night_numbered
from ledger import gateway
from ledger.books import Books
from ledger.commands import check_not_archived
from ledger.fields import read
from playbook.deadlines import spoken
from playbook.refusal import Refusal


@dataclass(frozen=True)
class Answers:
    night: GameNight
    given: Sequence[NightAnswer]
    mine: bool | None  # the reader's

    @property
    def when(self) -> str:
        return spoken(self.night.starts_at, self.night.campaign.zone)

    @property
    def is_open(self) -> bool:
        return not (self.night.is_over or self.night.campaign.archived)

    @property
    def yes(self) -> list[str]:
        return [answer.name for answer in self.given if answer.coming]

    @property
    def no(self) -> list[str]:
        return [answer.name for answer in self.given if not answer.coming]


def answers_to(nights: Iterable[GameNight], reader: User | AnonymousUser | None) -> list[Answers]:
    """One query, or none if there is no night."""
    nights, given, mine = list(nights), defaultdict(list), {}
    stored = NightAnswer.objects.filter(night__in=nights).annotate(user=F("member__user"))
    for answer in stored.order_by("pk"):
        given[answer.night_id].append(answer)
        if reader and answer.user and answer.user == reader.pk:
            mine[answer.night_id] = answer.coming
    return [Answers(night, given[night.pk], mine.get(night.pk)) for night in nights]


def answer_night(books: Books, pk: int, given: Any) -> str:
    """Say whether the caller is coming, in place of any earlier answer."""
    member, is_coming = books.caller.member, read(AnswerFields, given)["coming"]
    assert member is not None
    with gateway.locked(books.campaign.pk, books.caller) as held:
        check_not_archived(held)
        night = night_numbered(held.campaign, pk)
        if night.is_over:
            raise Refusal("too-late", "That game night is over.")
        night.answers.filter(member=None, name=member.name).delete()  # theirs, from before an import
        night.answers.update_or_create(member=member, defaults={"name": member.name, "coming": is_coming})
    when = spoken(night.starts_at, books.campaign.zone)
    return f"You are {'coming' if is_coming else 'not coming'} to {night.name}, on {when}."
