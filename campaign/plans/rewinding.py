"""What undo does to plans: one is spent only while the turn that spent it stands."""

from campaign.models.plans import Plan
from campaign.plans.drafting import turn_is_now
from factions.selectors import factions
from ledger.books import Books
from ledger.history import standing
from ledger.models import Entry
from ledger.undo import books_before


def watch(books: Books, entry: Entry) -> None:
    """The entry hook for plans.

    After an undo the plans of an undone turn wait again; after its reversal they are spent again.
    """
    if not entry.reverses:
        return
    tried = Plan.objects.filter(faction__campaign=books.campaign, tried_at__isnull=False)
    if not (plans := list(tried.only("faction", "round", "outcome", "tried_at", "tried_as"))):
        return
    stands, unbroken = standing(books.campaign), _unbroken_turns(books, entry)
    for plan in plans:
        outcome = plan.tried_as if stands(plan.tried_at or 0) else Plan.Outcome.WAITING
        if outcome == plan.outcome:
            continue
        if outcome == Plan.Outcome.WAITING and (plan.faction_id, plan.round) in unbroken:
            plan.tried_at = entry.revision  # it was refused in this very turn, which nothing will hold
        else:
            plan.outcome = outcome
        plan.save(update_fields=["outcome", "tried_at"])


def _unbroken_turns(books: Books, entry: Entry) -> set[tuple[int, int]]:
    """The turns that went on through a plain undo or a take-back, as a Faction's id and the round."""

    def turns(when: Books) -> set[tuple[int, int]]:
        return {(each.pk, when.campaign.round) for each in factions(when) if turn_is_now(when, each)}

    return set() if "to" in entry.inputs else turns(books) & turns(books_before(books, entry))
