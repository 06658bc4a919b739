"""`{% load nights %}`: the buttons with which a game night is answered from its notice."""

import re
from collections.abc import Iterable

from django import template
from django.contrib.auth.models import User

from campaign.models import GameNight, Notice
from campaign.timetable.answers import Answers, answers_to

register = template.Library()
ASKING = re.compile(r"/nights/([0-9]+)/answer/$")


@register.simple_tag
def nights_asked(notices: Iterable[Notice], reader: User) -> dict[int, Answers]:
    """By the id of its newest notice, each night that the reader can still answer. With none, it makes no query."""
    asked: dict[int, int] = {}
    for notice in notices:
        if found := ASKING.search(notice.link):
            asked.setdefault(int(found[1]), notice.pk)
    nights = GameNight.objects.filter(pk__in=asked, campaign__members__user=reader).select_related("campaign")
    return {asked[each.night.pk]: each for each in answers_to(nights, reader) if each.is_open}


@register.filter
def of_notice(asked: dict[int, Answers], notice: Notice) -> Answers | None:
    return asked.get(notice.pk)
