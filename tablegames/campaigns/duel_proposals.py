"""E1: one lead proposes a duel, and the other agrees. All of it holds the campaign's lock."""

from typing import cast

from django.contrib.auth.models import User
from django.urls import reverse

from battles.models import Battle
from battles.selectors import battle_keyed
from campaign.notices.posting import players_of, tell
from factions.seating import seats
from ledger import gateway as campaign_gateway
from ledger.books import Books
from ledger.commands import check_not_archived
from ledger.models import Role
from playbook.names import public_name
from playbook.refusal import Refusal, invalid
from tablegames.campaigns.duel_terms import Lead, has_two_leads, leads_of, proposal_of
from tablegames.campaigns.starting import begin_combat, check_ready
from tablegames.duels import gateway
from tablegames.duels.decks import NamedDeck
from tablegames.models import DuelPact
from tablegames.skirmishes.current import muster_mark


def duellists(books: Books, lead: Lead) -> list[User]:
    """Who may hold this lead's cards: its players, or the GMs if it has none."""
    players = players_of(books.campaign, [lead.faction]) if lead.faction else []
    gms = User.objects.filter(is_active=True, memberships__campaign=books.campaign, memberships__role=Role.GM)
    return players or list(gms)


def my_leads(books: Books, battle: Battle) -> list[Lead]:
    """Those that the caller may duel for, if a duel can be had now. A seat comes before being a GM."""
    check_not_archived(books)
    check_ready(battle)
    if not has_two_leads(books, battle):
        raise Refusal("no-opponent", "A duel takes two leads, each with a force standing.", "E1")
    mine = [lead for lead in leads_of(books, battle).values() if books.caller.user in duellists(books, lead)]
    if not mine:
        message = "Only the two leads’ players can duel; a GM does for the locals, or a lead with no player."
        raise Refusal("forbidden", message, "E1")
    return [lead for lead in mine if lead.faction and lead.faction.pk in seats(books)] or mine


def answers(books: Books, proposal: DuelPact | None, mine: list[Lead]) -> bool:
    """Whether this proposal is one that the caller can agree to."""
    if proposal is None or proposal.proposer == books.caller.user:
        return False
    return any(lead.side != proposal.side for lead in mine)


def offer(books: Books, key: str, deck: NamedDeck, side: str | None = None) -> DuelPact:
    """Propose, or agree if the other lead has. Proposing again changes the deck."""
    with campaign_gateway.locked(books.campaign.pk, books.caller) as held:
        battle = battle_keyed(held, key)
        mine, proposal = my_leads(held, battle), proposal_of(held, battle)
        if proposal and proposal.duel:
            raise Refusal("already-done", "This battle already has its duel.", "E1")
        if side and not (mine := [lead for lead in mine if lead.side == side]):
            raise Refusal("forbidden", f"You cannot duel for the {side}.", "E1", "side")
        if proposal and answers(held, proposal, mine):
            return _agree(held, battle, proposal, deck)
        if len(mine) > 1:
            raise invalid("You could duel for either lead. Say which.", "side", "E1")
        return _propose(held, battle, proposal, mine[0], deck)


def _propose(books: Books, battle: Battle, was: DuelPact | None, lead: Lead, deck: NamedDeck) -> DuelPact:
    proposal = was or DuelPact(battle_id=battle.pk, muster=muster_mark(books, battle))
    proposal.proposer, proposal.side = cast(User, books.caller.user), lead.side
    proposal.deck = {"name": deck.name, "cards": deck.cards}
    rival = leads_of(books, battle)[proposal.sides[1]]
    asked = [user for user in duellists(books, rival) if user != proposal.proposer]
    if not asked:
        raise Refusal(
            "no-opponent", f"A duel takes two people, and only you can play for {rival.name}.", "E1"
        )
    proposal.save()
    text = f"{lead.name} proposed to settle {battle.mention} by a duel."
    _tell(books, battle, asked, text, proposal, "proposed")
    return proposal


def _agree(books: Books, battle: Battle, proposal: DuelPact, deck: NamedDeck) -> DuelPact:
    by_side = leads_of(books, battle)
    leads = [by_side[side] for side in proposal.sides]
    if proposal.proposer not in duellists(books, leads[0]):
        who = public_name(proposal.proposer.username)
        message = f"{who} no longer plays for {leads[0].name}. Turn this down, and propose afresh."
        raise Refusal("stale", message, "E1")
    entrants = [
        gateway.Entrant(proposal.proposer, proposal.deck["cards"], proposal.deck["name"]),
        gateway.Entrant(books.caller.user, deck.cards, deck.name),
    ]
    first = next((player for player, lead in enumerate(leads) if lead.first), None)
    extra_life = [lead.extra_life for lead in leads]
    proposal.duel = gateway.start(entrants, first, extra_life, battle=battle, by=1)
    proposal.save(update_fields=["duel"])
    begin_combat(books, battle, leads[1].faction)
    return proposal


def drop(books: Books, key: str) -> None:
    """Take a proposal back, or turn it down."""
    with campaign_gateway.locked(books.campaign.pk, books.caller) as held:
        battle = battle_keyed(held, key)
        mine, proposal = my_leads(held, battle), proposal_of(held, battle)
        if proposal and proposal.duel:
            raise Refusal("already-done", "The duel has begun. Play it out, or concede it.", "E1")
        if proposal:
            if answers(held, proposal, mine):
                name = leads_of(held, battle)[proposal.sides[1]].name
                text = f"{name} turned down a duel for {battle.mention}."
                _tell(held, battle, [proposal.proposer], text, proposal, "refused")
            proposal.delete()


def _tell(books: Books, battle: Battle, users: list[User], text: str, proposal: DuelPact, what: str) -> None:
    link = reverse("battle-duel", args=[books.campaign.slug, battle.key])
    tell(users, text, key=f"pact:{proposal.pk}:{what}", link=link, campaign=books.campaign)
