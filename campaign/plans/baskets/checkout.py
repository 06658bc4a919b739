"""Buying baskets. Each is one entry in its buyer's name, so it is all or nothing, and can be taken back."""

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from campaign.models import Basket
from campaign.notices import posting
from campaign.plans.authors import voices
from campaign.plans.baskets.contents import Contents, Item, contents_of, lines_of, perform
from campaign.plans.baskets.filling import agree, changing, release
from campaign.plans.baskets.purchases import NAMING, Purchase
from factions.models import Faction
from ledger import gateway, work
from ledger.access.caller import Caller
from ledger.books import Books
from ledger.models import Entry, Phase
from ledger.sketch import Sketch
from playbook.refusal import Refusal

KEPT = "It is kept for you."


def _due() -> QuerySet[Basket]:
    """Those whose development has opened, or has gone by. The lines name each one, so it may come twice."""
    round = F("faction__campaign__round")
    return Basket.objects.filter(
        Q(lines__round__lt=round) | Q(lines__round=round, faction__campaign__phase=Phase.DEVELOPMENT),
        lines__spent=False,
        held="",
        faction__void=False,
        faction__campaign__archived=False,
    )


def buy_due_baskets() -> None:
    """The sweep's step, for a process that was killed between opening development and buying."""
    due = _due().values_list("faction__campaign_id", flat=True)
    work.sweep_each(due, buy_baskets, "Baskets could not be bought in campaign %s.")


def buy_baskets(campaign_id: int) -> None:
    due = _due().filter(faction__campaign=campaign_id)
    if not due.exists():
        return
    with gateway.locked(campaign_id) as books:
        baskets = dict.fromkeys(due.select_related("faction", "buyer").order_by("faction__position"))
        finishing = [(each.faction, caller) for each in baskets if (caller := _check_out(each))]
        # Only now, or the next round could begin before an absent Faction's basket was bought.
        for faction, caller in finishing:
            if faction.waited_for and not faction.finished:
                gateway.run_as(books.campaign, caller, "finish-development", {"faction": faction.key})


def _check_out(basket: Basket) -> Caller | None:
    """Buy it, or hold it and say why. Returns its buyer if they asked to finish."""
    _, caller = voices(basket.faction).get(basket.buyer_id, (0, None))
    with gateway.locked(basket.faction.campaign_id, caller) as books:
        faction, finish = books.get(Faction, basket.faction_id), basket.finish
        lines = lines_of(books, faction)
        try:
            if (round := min(each.round for each in lines)) < books.campaign.round:
                raise Refusal("stale", f"Round {round} ended first.")
            if caller is None:
                raise Refusal("forbidden", f"Whoever last changed it no longer plays {faction}.")
            contents = contents_of(books, faction, lines)
            entry = _buy(books, basket, contents)
        except Refusal as refusal:
            hold(books, basket, refusal.message)
            tell(books, basket, f"Nothing in the basket of {faction} was bought. {refusal.message} {KEPT}")
            return None
        tell(books, basket, f"The basket of {faction} was bought, for {contents.cost}.", entry.revision)
        return caller if finish else None


def confirm(books: Books, faction: Faction, version: int) -> Entry | None:
    """Agree to a basket as it was shown. In development it is bought at once; before, when that opens."""
    with changing(books, faction) as (books, faction, basket):
        contents = contents_of(books, faction)
        if not contents.items:
            raise Refusal("nothing-to-do", "The basket is empty: it was emptied, or bought already.")
        if version != contents.version:
            raise Refusal("stale", "The basket or its prices have changed. Look again first.")
        agree([each for each in contents.items if not each.impossible])
        release(books, basket, contents)
        return _buy(books, basket, contents) if books.campaign.phase == Phase.DEVELOPMENT else None


def _buy(books: Books, basket: Basket, contents: Contents) -> Entry:
    for item in contents.items:
        if why := item.objection:
            raise Refusal(why.code, f"{item.line.text}: {why.message}", why.rule)
    commands = _with_real_keys(books, contents.items)
    entry = gateway.run_as(books.campaign, books.caller, "batch", {"commands": commands})
    for item in contents.items:
        item.line.spent, item.line.bought_at = True, [*item.line.bought_at, entry.revision]
        item.line.save(update_fields=["spent", "bought_at"])
    basket.finish = False
    basket.save()
    return entry


def _with_real_keys(books: Books, items: list[Item]) -> list[Purchase]:
    """A line may name what an earlier one brings, whose key is known only now."""
    sketch, real, commands = Sketch(books, books.caller), dict[str, str](), []
    for item in items:
        own = [
            each | {name: real[each[name]] for name in NAMING if each.get(name) in real}
            for each in item.commands
        ]
        real.update(zip(item.created, perform(sketch, own), strict=True))
        commands += own
    return commands


def hold(books: Books, basket: Basket, why: str) -> None:
    basket.held, basket.held_at = why, books.campaign.revision
    basket.save()


def tell(books: Books, basket: Basket, text: str, revision: int = 0) -> None:
    campaign, faction = books.campaign, basket.faction
    readers = posting.players_of(campaign, [faction])
    if basket.buyer_id in voices(faction):
        readers.append(basket.buyer)
    key = f"basket:{basket.pk}:{revision or campaign.revision}:{bool(revision)}"
    link = reverse("develop", args=[campaign.slug, faction.key])
    posting.tell(readers, text, key=key, link=link, campaign=campaign)
