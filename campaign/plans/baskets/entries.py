"""What entries do to baskets: the opening of development buys them, and an undo puts them back."""

from django.db import transaction
from django.db.models import Q

from campaign.models import Basket, BasketLine
from campaign.plans.baskets import checkout
from ledger import work
from ledger.books import Books
from ledger.history import standing
from ledger.models import Entry, Phase


def watch(books: Books, entry: Entry) -> None:
    moved = (each["after"] for each in entry.changes if each["kind"] == "campaign")
    if entry.reverses:
        _after_undo(books, entry)
    elif any(after.get("phase") == Phase.DEVELOPMENT for after in moved):
        transaction.on_commit(lambda: checkout.buy_baskets(books.campaign.pk), robust=True)


def _after_undo(books: Books, entry: Entry) -> None:
    """A line is spent only while an entry that bought it stands.

    What comes back in development is held, or it would be bought again at once, and no undo could get past it.
    What comes back before development waits for it again.
    """
    campaign = books.campaign
    lines = BasketLine.objects.filter(basket__faction__campaign=campaign)
    if not (recent := list(lines.filter(Q(spent=False) | Q(round__gte=campaign.round)).defer("commands"))):
        return
    stands = standing(campaign)
    for line in recent:
        if line.spent != (spent := any(map(stands, line.bought_at))):
            line.spent = spent
            line.save(update_fields=["spent"])
    filled = {each.basket_id for each in recent if not each.spent and each.round <= campaign.round}
    developing = _is_developing(books)
    for basket in Basket.objects.filter(faction__campaign=campaign).select_related("faction"):
        if basket.held and (basket.pk not in filled or not (developing or stands(basket.held_at))):
            checkout.hold(books, basket, "")
        elif developing and basket.pk in filled and not basket.held:
            checkout.hold(books, basket, "It was taken back." if entry.takes_back else "A move was undone.")
            if not entry.takes_back:
                text = f"After an undo, the basket of {basket.faction} is not bought. {checkout.KEPT}"
                checkout.tell(books, basket, text)


def _is_developing(books: Books) -> bool:
    """Whether development is open, or will be once the work that is owed has been done."""
    if books.campaign.pending:
        books = books.trial()
        work.run_pending(books)
    return books.campaign.phase == Phase.DEVELOPMENT
