"""The three-way merge of a sent form with what was changed elsewhere since it was drawn.

`{% merged %}` makes a form carry the values that it was drawn with. When it comes back, the page is drawn
again under the lock, and the view is given each field from whoever changed it. Where both did, the user is asked.
"""

import copy
import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.messages.middleware import MessageMiddleware
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.response import SimpleTemplateResponse

from ledger.books import Books
from ledger.models import Campaign
from ledger.views.controls import Controls, Values
from playbook.refusal import Refusal
from playbook.words import listed

View = Callable[..., Any]
Align = Callable[["Merge"], None]
DRAWN = "drawn"  # the hidden field
MOST_NAMED = 6


@dataclass(frozen=True)
class Clash:
    """An answer that both changed. `name` names what was shown, so a choice holds only for that."""

    name: str
    title: str
    yours: list[str]
    theirs: list[str]
    is_text: bool


@dataclass
class Merge:
    """One form three times: as it was drawn, as it was sent, and as it would be drawn now."""

    was: Values
    sent: Values
    now: Controls
    groups: list[str]  # as in `Controls.groups`
    clashes: list[Clash] = field(default_factory=list)
    followed: list[str] = field(default_factory=list)

    def values(self) -> Values:
        """The merged values. A field that has left the page stays as it was sent, for the view to judge."""
        merged = dict(self.sent)
        for answer, names in self._answers().items():
            was, sent, now = (
                {name: each.get(name, []) for name in names}
                for each in (self.was, self.sent, self.now.values)
            )
            if now in (was, sent):
                continue
            if sent == was:
                merged |= now
                self.followed.append(answer)
            elif self.now.is_a(answer, "checkbox"):
                merged[answer] = _ticks(was[answer], sent[answer], now[answer])
            else:
                merged |= self._chosen(answer, was, sent, now)
        return merged

    def untouched(self, merged: Values) -> set[str]:
        """The fields that the user left alone, or gave way on."""
        return {
            name
            for name in self.was | self.now.values
            if (sent := self.sent.get(name, [])) == self.was.get(name, [])
            or sent != merged.get(name, []) == self.now.values.get(name)
        }

    def _answers(self) -> dict[str, list[str]]:
        group_of = {start: group for group in self.groups for start in group.split()}
        answers = defaultdict(list)
        for name in self.now.values | self.sent | self.was:
            steps = name.split(".", 8)
            starts = (".".join(steps[: length + 1]) for length in range(len(steps)))
            if group := next(filter(None, map(group_of.get, starts)), None):
                answers[group].append(name)
            elif name in self.now.values:
                answers[name].append(name)
        return answers

    def _chosen(self, answer: str, was: Values, sent: Values, now: Values) -> Values:
        if not any(self.now.is_seen(name) or name not in self.now.values for name in now):
            return now  # nobody types in a hidden field
        name = "keep." + hashlib.sha256(json.dumps([answer, now], sort_keys=True).encode()).hexdigest()[:16]
        is_text = self.now.is_a(answer, "textarea") and any(sent[answer]) and any(now[answer])
        match self.sent.get(name):
            case ["yours"]:
                return sent
            case ["both"] if is_text:
                return {answer: ["\n\n".join(now[answer] + sent[answer])]}
            case ["theirs"]:
                return now
        title, words = self.now.title(answer), self.now.words
        self.clashes.append(Clash(name, title, words(sent, now, was), words(now, sent, was), is_text))
        return now


def _ticks(was: list[str], sent: list[str], now: list[str]) -> list[str]:
    """Merge a group of checkboxes.

    Boxes that share a name are still separate answers, and no box can be changed in two ways.
    """
    added, removed = set(sent) - set(was), set(was) - set(sent)
    ticked = (set(now) | added) - removed
    return list(dict.fromkeys(each for each in now + sent if each in ticked))


def merging_under(lock: Callable[..., QuerySet[Any]], align: Align | None = None) -> Callable[[View], View]:
    """Merge a view's `{% merged %}` forms, holding the rows that `lock` finds from the view's arguments.

    `align` may first rename or regroup the fields, where a name may have come to mean something else.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def merged(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if DRAWN not in request.POST:
                return view(request, *args, **kwargs)
            with transaction.atomic():
                list(lock(request, *args, **kwargs).select_for_update(no_key=True).values_list("pk"))
                return _merge(request, lambda each: view(each, *args, **kwargs), align)

        return merged

    return decorate


def merging(view: View, align: Align | None = None) -> View:
    """`merging_under` for a campaign's page. It goes under `campaign_page`."""

    @merging_under(lambda _, books, **__: Campaign.objects.filter(pk=books.campaign.pk), align)
    @wraps(view)
    def with_fresh_books(request: HttpRequest, books: Books, **kwargs: Any) -> Any:
        if hasattr(request, "as_sent"):  # the books given were read before the lock
            books = Books(Campaign.objects.get(pk=books.campaign.pk), books.caller)
        return view(request, books, **kwargs)

    return with_fresh_books


def _merge(request: HttpRequest, view: View, align: Align | None) -> Any:
    form, was = _drawn(request.POST)
    merged: Any = copy.copy(request)
    merged.as_sent = request.POST
    merged.forms_now = _forms_now(merged, view, request.GET)
    now = merged.forms_now.get(form) or Controls("")
    sent = {name: [text.replace("\r\n", "\n") for text in texts] for name, texts in request.POST.lists()}
    merge = Merge(was, sent, now, list(now.groups))
    if align and now.values:
        align(merge)
    values = merge.values()
    if merge.clashes:
        return _ask(request, merge.clashes)
    _mention(request, merge)
    merged.POST = _query(values | {DRAWN: [_written(form, merge.was | now.values)]})
    merged.untouched = merge.untouched(values)
    return view(merged)


def draw_as_typed(request: Any, view: View) -> None:
    """For a page whose address fills its form in: that was typed, so the form carries what is stored."""
    request.forms_now = _forms_now(request, view, QueryDict())


def _forms_now(request: HttpRequest, view: View, query: QueryDict) -> dict[str, Controls]:
    """A page's merged forms as they would be drawn now, by name."""
    looking: Any = copy.copy(request)
    looking.method, looking.GET, looking.POST, looking.forms_now = "GET", query, QueryDict(), {}

    def draw(looking: HttpRequest) -> HttpResponse:
        with suppress(Refusal):  # the page has gone, which the view will say in its own way
            if isinstance(answer := view(looking), SimpleTemplateResponse):
                answer.render()
        return HttpResponse()

    # Messages of its own, so that it uses up none of the user's. Those too long for a cookie are in the session.
    looking.session = copy.deepcopy(request.session)
    MessageMiddleware(draw)(looking)
    return dict(looking.forms_now)


def drawn_field(request: HttpRequest, form: str, html: str) -> str:
    """What a form carries. One that is drawn again as typed still carries the campaign's values."""
    if DRAWN in request.POST and _drawn(request.POST)[0] == form:
        return str(request.POST[DRAWN])
    forms_now = getattr(request, "forms_now", {})
    if form not in forms_now:
        controls = Controls(html)
        if any(name in request.POST for name in controls.values):
            return ""  # it may show what was typed, which must not pass for untouched
        forms_now[form] = controls
    return _written(form, forms_now[form].values)


def as_sent(request: HttpRequest) -> QueryDict:
    """The form before its merge, which is the same however often it is sent."""
    return cast(QueryDict, getattr(request, "as_sent", request.POST))


def only_changes(request: HttpRequest) -> QueryDict:
    """The posted form without the merged fields that its user left alone."""
    untouched = getattr(request, "untouched", ())
    return _query({name: texts for name, texts in request.POST.lists() if name not in untouched})


def _written(form: str, values: Values) -> str:
    return json.dumps([form, values], separators=(",", ":"))


def _drawn(posted: QueryDict) -> tuple[str, Values]:
    """The name and values that a form was drawn with.

    If it cannot be read, nothing is known to be untouched, so every difference is asked about.
    """
    with suppress(ValueError, RecursionError):
        match json.loads(posted.get(DRAWN, "")):
            case [str(form), dict(values)] if all(
                isinstance(texts, list) and all(isinstance(text, str) for text in texts)
                for texts in values.values()
            ):
                return form, values
    return "", {}


def _query(values: Values) -> QueryDict:
    query = QueryDict(mutable=True)
    for name, texts in values.items():
        if texts:
            query.setlist(name, texts)
    return query


def _mention(request: HttpRequest, merge: Merge) -> None:
    titles = list(dict.fromkeys(filter(None, map(merge.now.title, merge.followed[: MOST_NAMED * 4]))))
    if titles:
        named = [f"“{title}”" for title in titles[:MOST_NAMED]] + ["more"] * (len(titles) > MOST_NAMED)
        messages.info(request, f"{listed(named)} changed after you opened the form, and that change is kept.")


def _ask(request: HttpRequest, clashes: list[Clash]) -> HttpResponse:
    asked = {"csrfmiddlewaretoken", *(clash.name for clash in clashes)}
    carried = [(name, text) for name, texts in request.POST.lists() if name not in asked for text in texts]
    context = {"clashes": clashes, "carried": carried, "draft": request.POST.get("draft")}
    return render(request, "ledger/clash.html", context, status=409)
