"""A player's secret plans for a Faction: the list, and the form for one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.core.force_rows import FORCE_ROWS, force_posted, force_rows
from campaign.core.views.offensive import HINTS, LABELS
from campaign.models.plans import Plan
from campaign.plans import drafting
from campaign.plans.authors import author_of, check_war_goes_on
from campaign.plans.forces import still_standing
from campaign.plans.judging import judge
from campaign.plans.turns import declare_now
from campaign.plans.views.standing_orders import orders_in_brief, planning_for
from factions import selectors
from factions.drawn_rows import merging_rows
from factions.models import Battlefield, Faction
from ledger.access.codes import is_guest
from ledger.books import Books
from ledger.fields import read
from ledger.views.forms import Options, command_form
from ledger.views.pages import campaign_page, page
from ledger.views.parsing import parse_form
from ledger.views.submitting import Attempt, no_such_action
from playbook.names import by_name
from playbook.refusal import Refusal, objection

# Each form: its heading, its kind of Offensive, its rule, and its fields.
AIMS = {
    "assault": ("Plan an Assault", "assault", "O2", ["battlefield"]),
    "raid": ("Plan a raid", "raid", "O3", ["battlefield"]),
    "quest": ("Plan a quest", "quest", "O4", ["place", "prize", "level", "defender", "shipment"]),
    "rescue": ("Plan a rescue", "quest", "O4", ["place", "prisoner", "level"]),
}
LEVEL_HINT = "The Glory that it costs, the prize’s worth, and the largest Size that may go."


@never_cache
@campaign_page
def plans(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    faction, attempt = planning_for(books, key), Attempt()
    if request.method == "POST":
        with attempt:
            return _act(request, books, faction)
    verdicts = judge(books, faction, list(drafting.my_plans(books, faction)))
    waiting = [each for each in verdicts if each.plan.outcome == Plan.Outcome.WAITING]
    context = {
        "tab": "factions",
        "faction": faction,
        "guest": is_guest(author_of(books)),
        "waiting": waiting,
        "tried": [each for each in verdicts if each not in waiting],
        "over": objection(check_war_goes_on, books, faction),
        "room": len(waiting) < drafting.MOST_PLANS,
        "turn_is_now": drafting.turn_is_now(books, faction),
        "first_round": drafting.first_round(books, faction),
        "prisoners": selectors.prisoners(books),
        **orders_in_brief(books, faction),
    }
    return page(request, books, "plans/plans.html", context, attempt)


def _act(request: HttpRequest, books: Books, faction: Faction) -> HttpResponse:
    wish, which = request.POST.get("do"), request.POST.get("plan", "")
    if wish == "declare":
        entry = declare_now(books, faction, which)
        messages.success(request, entry.summary)
        return redirect("battle", books.campaign.slug, entry.created[0])
    if wish == "up":
        drafting.move_up(books, faction, which)
    elif wish == "drop":
        drafting.drop(books, faction, which)
        messages.success(request, "The plan was dropped.")
    else:
        raise no_such_action()
    return redirect(request.path)


@sensitive_post_parameters()
@never_cache
@campaign_page
@merging_rows(FORCE_ROWS)
def plan(request: HttpRequest, books: Books, key: str) -> HttpResponse:
    """`?aim=` starts a new plan, `?change=` changes one that waits, and `?again=` copies one that was tried."""
    faction, attempt = planning_for(books, key), Attempt()
    back = redirect("plans", books.campaign.slug, key)
    changing = request.GET.get("change", "")
    aim = request.POST.get("aim") or request.GET.get("aim", "assault")
    old = Plan(target={"level": 1}, units=[])
    if request.method != "POST" and (which := changing or request.GET.get("again")):
        try:
            old = drafting.picked(list(drafting.my_plans(books, faction)), which)
        except Refusal as refusal:
            messages.warning(request, refusal.message)
            return back
        aim = "rescue" if "prisoner" in old.target else old.target["kind"]
    if aim not in AIMS:
        raise Refusal("not-found", "There is no such kind of Offensive.")
    heading, kind, rule, names = AIMS[aim]
    if request.method == "POST":
        attempt = Attempt("plan", request.POST)
        with attempt:
            given = parse_form(drafting.PlanFields, request.POST)
            given |= {"kind": kind, "units": force_posted(books, faction, request.POST)}
            drafting.save_plan(books, faction, read(drafting.PlanFields, given), changing)
            messages.success(request, "Your plan is sealed until its turn comes.")
            return back
    context = {
        "tab": "factions",
        "faction": faction,
        "aim": aim,
        "heading": heading,
        "rule": rule,
        # If its turn came meanwhile, what was typed can still be saved as a new plan.
        "as_new": attempt.refusal and attempt.refusal.code == "stale",
        "form": _form(books, faction, attempt, names, old.target),
        "rows": force_rows(books, faction, still_standing(books, faction, old.units), request.POST),
    }
    return page(request, books, "plans/plan.html", context, attempt)


def _form(books: Books, faction: Faction, attempt: Attempt, names: list[str], initial: dict[str, Any]) -> Any:
    form = command_form(
        attempt,
        "plan",
        drafting.PlanFields,
        names,
        initial=initial,
        choices=_choices(books, faction),
        labels={**LABELS, "battlefield": "Target"},
        hints={**HINTS, "level": LEVEL_HINT},
    )
    for name in names:
        form.fields[name].required = name not in ("defender", "shipment")
    return form


def _choices(books: Books, faction: Faction) -> dict[str, Options]:
    """The plan form's options.

    One's own ground comes last: it may have been lost by the time that the turn comes.
    """
    places = sorted(by_name(books.find(Battlefield)), key=lambda place: place.owner == faction)
    rivals = [each for each in selectors.unretired_factions(books) if each != faction]
    held = [like.first for like in selectors.like_units(selectors.prisoners(books))]
    return {
        "battlefield": [("", "Pick a Battlefield"), *((each.key, _place(each, faction)) for each in places)],
        "defender": [("", "Locals"), *((each.key, each.name) for each in rivals)],
        "prisoner": [(unit.key, f"{unit} of {unit.faction}, held at {unit.held_at}") for unit in held],
    }


def _place(place: Battlefield, faction: Faction) -> str:
    if place.owner == faction:
        return f"{place} (yours, should you lose it)"
    return f"{place} ({place.owner or 'unclaimed'}, Fortification {place.fortification})"
