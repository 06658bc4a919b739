"""Making an offer, and answering one."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.urls import reverse

from campaign.commands.deals import THINGS, TermsFields, check_terms, goods_named
from campaign.deals.reading import Shown, Status, offer_numbered, open_offers
from campaign.models import Offer
from campaign.notices.posting import members_of, players_of, tell
from factions.commands.base import FactionKey, faction_keyed
from factions.goods import Goods, worded
from factions.models import Faction
from factions.seating import may_act_for
from ledger import gateway
from ledger.books import Books
from ledger.commands import COMMANDS, check_not_archived, require_player
from ledger.fields import Fields, Name, read
from ledger.models import Campaign, Entry, Role
from ledger.sketch import Sketch
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid
from playbook.words import listed

MOST_OPEN = 20  # made by one Faction
LONGEST_NOTE = 280
SIDES = ("give", "get")
ANSWERS = {
    "accept": Offer.Answer.ACCEPTED,
    "decline": Offer.Answer.DECLINED,
    "withdraw": Offer.Answer.WITHDRAWN,
}
CLOSED = {
    Status.ACCEPTED: "This offer was accepted, and its deal is done.",
    Status.DECLINED: "This offer was declined.",
    Status.WITHDRAWN: "This offer was withdrawn.",
    Status.LAPSED: "This offer has lapsed.",
    Status.UNDONE: "This offer was accepted, but a GM undid its deal. It takes a new offer to strike it again.",
}


class OfferFields(Fields):
    faction = FactionKey()
    to = FactionKey()
    give = TermsFields(required=False, help_text="What `faction` would give.")
    get = TermsFields(required=False, help_text="What `to` would give.")
    note = Name(allow_blank=True, default="", max_length=LONGEST_NOTE)


def check_plays(books: Books, faction: Faction) -> None:
    check_not_archived(books)
    if not may_act_for(books, faction):
        raise Refusal("forbidden", f"You do not play {faction}.", field="faction")


def make_offer(books: Books, given: Any, once: str = "") -> Offer:
    """From `OfferFields`. A repeat of `once`, an idempotency key, gets the first offer."""
    require_player(books)
    fields = read(OfferFields, given)
    terms = plain({side: fields.get(side, {}) for side in SIDES})
    digest = once and hashlib.sha256(ascii((getattr(books.caller.user, "pk", 0), once)).encode()).hexdigest()
    with gateway.locked(books.campaign.pk, books.caller) as held:
        campaign = held.campaign
        faction, to = (faction_keyed(held, fields[name], name) for name in ("faction", "to"))
        check_plays(held, faction)
        own = {"faction_id": faction.pk, "to_id": to.pk, "terms": terms, "note": fields["note"]}
        if digest and (first := campaign.offers.filter(idempotency_key=digest).first()):
            if any(getattr(first, name) != value for name, value in own.items()):
                raise invalid(f"This Idempotency-Key was used for another offer, number {first.pk}.")
            return first
        COMMANDS["strike-deal"].check_moment(held, {})
        give, get = (goods_named(held, fields.get(side, {}), side) for side in SIDES)
        check_terms(held, faction, to, give, get)
        if sum(each.faction == faction for each in open_offers(held)) >= MOST_OPEN:
            raise invalid(f"A Faction has room for {MOST_OPEN} open offers. Withdraw one first.")
        told = {"give": worded(held, give), "get": worded(held, get)}
        offer = campaign.offers.create(
            round=campaign.round, things=_ids(give, get), told=told, idempotency_key=digest, **own
        )
        list_offers(campaign)
        trade = " for ".join(listed(told[side] or ["nothing"]) for side in SIDES)
        _tell(held, offer, to, f"{faction} offered {to} a deal: {trade}.")
        return offer


def answer_offer(books: Books, number: int, deed: str) -> tuple[Shown, str]:
    """Accept, decline or withdraw an offer, and say what that did. The same answer again does nothing."""
    with gateway.locked(books.campaign.pk, books.caller) as held:
        found, answer = offer_numbered(held, number), ANSWERS[deed]
        offer, faction, to, status = found
        own, other = (faction, to) if answer == Offer.Answer.WITHDRAWN else (to, faction)
        check_plays(held, own)
        if status.value == answer.value:
            return found, CLOSED[status]
        if status != Status.OPEN:
            raise Refusal("offer-closed", CLOSED[status], "X1")
        if answer == Offer.Answer.ACCEPTED:
            goods_offered(held, offer)
            # Both Factions have now agreed, which is worth a GM's word.
            agreed = replace(held.caller, role=Role.GM)
            entry = gateway.run_as(held.campaign, agreed, "strike-deal", _deal(found))
            offer.struck_at, summary = entry.revision, entry.summary
        else:
            summary = (
                f"{own} withdrew an offer to {other}."
                if own == faction
                else f"{own} declined an offer of {other}."
            )
            _tell(held, offer, other, summary, answer)
        offer.answer = answer
        offer.save(update_fields=["answer", "struck_at"])
        list_offers(held.campaign)
        return found._replace(status=Status(answer.value)), summary


def goods_offered(books: Books, offer: Offer) -> tuple[Goods, Goods]:
    """Both sides' terms as things stand, or a refusal if something in them is no more."""
    try:
        give, get = (goods_named(books, read(TermsFields, offer.terms[side]), side) for side in SIDES)
    except Refusal as refusal:
        raise Refusal("stale", f"Something in this offer is gone. {refusal.message}", "X1") from None
    if _ids(give, get) != offer.things:
        raise Refusal(
            "stale", "Something in this offer was undone, and another thing has its name now.", "X1"
        )
    return give, get


def foretell(books: Books, found: Shown) -> str:
    """What accepting would do now, or its refusal."""
    return Sketch(books).do("strike-deal", **_deal(found))


def _deal(found: Shown) -> Mapping[str, Any]:
    return {"faction": found.faction.key, "to": found.to.key, **found.offer.terms}


def _ids(*sides: Goods) -> list[int]:
    return [row.pk for goods in sides for kind in THINGS for row in getattr(goods, kind)]


def _tell(books: Books, offer: Offer, faction: Faction, text: str, answer: str = "") -> None:
    """Tell a Faction's players or, if it has none, the GMs. Never the chat."""
    campaign = books.campaign
    concerned = players_of(campaign, [faction]) or members_of(campaign, Role.GM)
    users = [user for user in concerned if user != books.caller.user]
    link = reverse("offer", args=[campaign.slug, offer.pk])
    tell(users, text, key=f"offer:{offer.pk}:{answer}", link=link, campaign=campaign)


def list_offers(campaign: Campaign) -> None:
    """Write `Campaign.open_offers` again, under the lock."""
    unanswered = campaign.offers.filter(answer="", round__gte=campaign.round - 1).order_by("pk")
    campaign.open_offers = plain(list(unanswered.values_list("pk", "faction_id", "to_id", "round")))
    gateway.save_campaign(campaign, "open_offers")


def list_after_undo(books: Books, entry: Entry) -> None:
    """Going back a round reopens the offers that had lapsed."""
    if entry.restores is not None and books.campaign.open_offers is not None:
        list_offers(books.campaign)
