"""A plan is spent only while the turn that spent it stands."""

from campaign.models.plans import Plan
from ledger.books import Books
from ledger.history import standing
from ledger.models import Entry


def watch(books: Books, entry: Entry) -> None:
    """After an undo the plans of an undone turn wait again; after its reversal they are spent again."""
    if not entry.reverses:
        return
    tried = Plan.objects.filter(faction__campaign=books.campaign, tried_at__isnull=False)
    if plans := list(tried.only("outcome", "tried_at", "tried_as")):
        stands = standing(books.campaign)
        for plan in plans:
            outcome = plan.tried_as if stands(plan.tried_at or 0) else Plan.Outcome.WAITING
            if outcome != plan.outcome:
                plan.outcome = outcome
                plan.save(update_fields=["outcome"])
