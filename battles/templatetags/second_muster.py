"""D7, for every page from which combat can begin."""

from django import template

from battles.hosting import is_host
from battles.models import Battle
from battles.second_muster import may_muster_again
from factions.models import Faction
from factions.seating import may_act_for
from ledger.books import Books

register = template.Library()


@register.simple_tag
def second_musters(battle: Battle) -> dict[Faction, bool]:
    """Who may still muster again, and whether the caller may do so for each."""
    books = battle.books
    assert isinstance(books, Books)
    hosts = is_host(books, battle) and not books.campaign.archived
    return {faction: hosts or may_act_for(books, faction) for faction in may_muster_again(books, battle)}
