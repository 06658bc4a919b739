"""The hooks that a campaign of one battle installs."""

from django.urls import ResolverMatch

from battles.commands.claiming import claim_battlefield
from battles.hosting import hosted
from battles.models import Battle, Claim
from battles.selectors import open_battles
from battles.wiring import PagePart, Resolver, battle_wiring
from campaign.members.invites import TOKEN
from campaign.one_battle.going_on import is_over
from factions.selectors import player_factions
from ledger.books import Books
from ledger.models import Campaign
from ledger.wiring import wiring


def keep_the_ground(books: Books) -> str | None:
    """P11: nobody is asked a Battlefield's fate, so the battle is over with its result."""
    for battle in open_battles(books) if books.campaign.one_battle else ():
        if battle.settled and battle.victor:
            return claim_battlefield(books, battle, battle.victor, Claim.KEEP.value)
    return None


def battle_panels(books: Books, battle: Battle) -> list[PagePart]:
    """For a GM: who has yet to join, or how to go on."""
    campaign = books.campaign
    if not (campaign.one_battle and books.caller.is_gm) or battle.number != campaign.battles_declared:
        return []
    if is_over(books):
        return [PagePart("one_battle/go_on.html")]
    if campaign.archived or not battle.is_open or not (state := hosted(books, battle)):
        return []
    unplayed = [faction.name for faction in player_factions(books) if state.players.get(faction.key) == {}]
    return [PagePart("one_battle/unplayed.html", {"unplayed": unplayed})] if unplayed else []


def is_their_link(route: ResolverMatch, campaign: Campaign) -> bool:
    """A guest who opens their side's link again is shown the way back to the battle."""
    token = route.kwargs.get("token", "") if route.view_name == "join" else ""
    return bool(TOKEN.fullmatch(token)) and campaign.invites.filter(token=token, admits_guests=True).exists()


def install() -> None:
    wiring.follow_ups.append(keep_the_ground)
    wiring.open_to_guests.append(is_their_link)
    battle_wiring.resolvers.append(Resolver(battle_panels, lambda books, battle: None, in_muster=True))
