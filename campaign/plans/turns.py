"""Declaring plans when their turn comes. Each is tried once, so a second sweeper repeats nothing."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from django.db.models import F, QuerySet
from django.urls import reverse

from campaign.core.rounds import holders_of_offensives, turn_mark
from campaign.models.plans import Plan
from campaign.notices import posting
from campaign.plans.authors import deciding, voices
from campaign.plans.drafting import picked, turn_is_now, waiting
from campaign.plans.judging import commands_for
from factions.models import Faction
from ledger import gateway, work
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Entry, Phase
from playbook.refusal import Refusal


def _due() -> QuerySet[Plan]:
    return Plan.objects.filter(
        outcome=Plan.Outcome.WAITING,
        faction__holds_offensive=True,
        faction__void=False,
        faction__campaign__phase=Phase.OFFENSIVE,
        faction__campaign__archived=False,
        round__lte=F("faction__campaign__round"),
        held_at__lt=F("faction__campaign__revision"),
    )


def bring_forward(books: Books, entry: Entry) -> None:
    """The entry hook for F1 and F2: a turn that comes in mid-round is the one that this round's plans await."""
    moved = {"move-offensive", "set-attendance"} & {type for type, _ in entry.steps}
    if moved and not any(each["kind"] == "campaign" and "round" in each["after"] for each in entry.changes):
        given = [each["id"] for each in entry.changes if each["after"].get("holds_offensive")]
        round = books.campaign.round
        early = Plan.objects.filter(faction__in=given, outcome=Plan.Outcome.WAITING, round=round + 1)
        early.update(round=round)


def declare_due_plans() -> None:
    due = _due().values_list("faction__campaign_id", flat=True)
    work.sweep_each(due, declare_plans, "Plans could not be tried in campaign %s.")


def declare_plans(campaign_id: int) -> None:
    with gateway.locked(campaign_id) as books:
        for faction in holders_of_offensives(books):
            with gateway.locked(campaign_id) as fresh:  # the holder before may have declared
                _take_turn(fresh, fresh.get(Faction, faction.pk))


def declare_now(books: Books, faction: Faction, which: str) -> Entry:
    """A player whose turn it is uses one plan at once. The others go on waiting."""
    with deciding(books, faction) as (books, faction):
        plan = picked(list(waiting(books, faction)), which)
        entry = _declare(books, books.caller, faction, plan)
        plan.outcome = Plan.Outcome.DECLARED
        _spend(books, [plan], entry.revision)
        return entry


def _take_turn(books: Books, faction: Faction) -> None:
    due = _due().filter(faction=faction)
    # O7: its turn comes when its other battle is done. One that an undo brought back waits for the GM.
    if not turn_is_now(books, faction) or turn_mark(books, faction) in books.campaign.held_waits:
        due.update(held_at=books.campaign.revision)
        return
    by_author: dict[int, list[Plan]] = defaultdict(list)
    for plan in due.select_related("author").order_by("position", "pk"):
        by_author[plan.author_id].append(plan)
    if not by_author:
        return
    speaking, declared = voices(faction), None
    for author in by_author.keys() - speaking.keys():
        dropped = by_author.pop(author)
        _tell(books, faction, dropped, f"You no longer play {faction}, so your plans were dropped.")
        Plan.objects.filter(faction=faction, author=author).delete()
    for author in sorted(by_author, key=lambda each: (speaking[each][0], min(p.pk for p in by_author[each]))):
        plans = by_author[author]
        for plan in plans:
            plan.why = plan.rule = ""  # it may have been tried before, in a turn that was undone
            if declared:
                plan.outcome = Plan.Outcome.UNUSED
            else:
                declared = _try(books, speaking[author][1], faction, plan)
        link = reverse("plans", args=[books.campaign.slug, faction.key])
        _tell(books, faction, plans, _news(faction, plans), link)
    _spend(books, chain(*by_author.values()), (declared or books.campaign).revision)


def _spend(books: Books, plans: Iterable[Plan], revision: int) -> None:
    for plan in plans:
        plan.round, plan.tried_at, plan.tried_as = books.campaign.round, revision, plan.outcome
        plan.save()


def _try(books: Books, caller: Caller, faction: Faction, plan: Plan) -> Entry | None:
    try:
        entry = _declare(books, caller, faction, plan)
    except Refusal as refusal:
        plan.outcome, plan.why, plan.rule = Plan.Outcome.REFUSED, refusal.message, refusal.rule or ""
        return None
    plan.outcome = Plan.Outcome.DECLARED
    return entry


def _declare(books: Books, caller: Caller, faction: Faction, plan: Plan) -> Entry:
    """Declare a plan. One entry, in its author's name: a plan whose force is refused declares nothing."""
    commands = [{"type": type, **given} for type, given in commands_for(books, faction, plan).items()]
    return gateway.run_as(books.campaign, caller, "batch", {"commands": commands})


def _news(faction: Faction, plans: list[Plan]) -> str:
    """The notice of what became of the plans.

    A notice may travel by email, so it names no target and no unit: the reasons are behind its link.
    """
    outcomes = [plan.outcome for plan in plans]
    if outcomes[0] == Plan.Outcome.DECLARED:
        return f"Your plan for {faction} was declared, and its force mustered."
    if Plan.Outcome.DECLARED in outcomes:
        return f"A fallback of yours was declared for {faction}. Your plans say why the first choice was not."
    if outcomes[0] == Plan.Outcome.UNUSED:
        return f"Somebody else’s plan was declared for {faction}, so yours were not needed."
    return f"None of your plans for {faction} could be declared. See why not, and pick a target yourself."


def _tell(books: Books, faction: Faction, plans: list[Plan], text: str, link: str = "") -> None:
    key = f"plans:{faction.pk}:{plans[0].pk}:{books.campaign.revision}"
    posting.tell([plans[0].author], text, key=key, link=link, campaign=books.campaign)
