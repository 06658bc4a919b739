"""How one phase leads to the next."""

from decimal import Decimal

from battles.selectors import awaited, engagements, open_battles
from campaign.core.standings import record_round
from factions.models import Faction
from factions.selectors import factions, present_factions, working_facilities
from ledger.books import Books
from ledger.models import Phase
from playbook.development import income
from playbook.offensive import deal
from playbook.words import inches, listed


def begin_round(books: Books) -> str:
    """O1: record the round that ends, and deal the next one's Offensives."""
    record_round(books)
    campaign, everyone = books.campaign, factions(books)
    order, present = [each.key for each in everyone], {each.key for each in everyone if each.present}
    holders = deal(order, present, campaign.last_dealt, books.settings.offensives_per_round)
    for faction in everyone:
        faction.holds_offensive, faction.finished, faction.capacity_used = (
            faction.key in holders,
            False,
            Decimal(0),
        )
    campaign.round, campaign.phase, campaign.last_dealt = campaign.round + 1, Phase.OFFENSIVE, holders[-1]
    dealt = listed(map(str, holders_of_offensives(books)))
    return f"Round {campaign.round} began; the Offensive went to {dealt}."


def holders_of_offensives(books: Books) -> list[Faction]:
    return [faction for faction in factions(books) if faction.holds_offensive]


def turn_mark(books: Books, faction: Faction) -> str:
    """Names the wait for a Faction's Offensive in this round, for its clock and for a hold on it."""
    return f"declare:{books.campaign.round}:{faction.pk}"


def development_is_due(books: Books) -> bool:
    """O1: every Offensive is used, and every battle is done."""
    return (
        books.campaign.phase == Phase.OFFENSIVE
        and not open_battles(books)
        and not holders_of_offensives(books)
    )


def open_development(books: Books) -> str:
    """V1: open development, and pay income."""
    books.campaign.phase = Phase.DEVELOPMENT
    paid = []
    for faction in present_factions(books):
        gained = income(working_facilities(books, faction), books.settings)
        faction.budget += gained
        paid.append(f"{inches(gained)} to {faction}")
    return f"Development opened, with income of {listed(paid)}."


def begin_round_if_all_finished(books: Books) -> str | None:
    """V7: begin the next round if every Faction has finished developing."""
    if books.campaign.phase == Phase.DEVELOPMENT and not waiting_for(books):
        return begin_round(books)
    return None


def waiting_for(books: Books) -> list[Faction]:
    """The Factions that owe a decision, in order."""
    if books.campaign.phase == Phase.DEVELOPMENT:
        return [faction for faction in present_factions(books) if not faction.finished]
    owing = set(holders_of_offensives(books)) - engagements(books).keys()
    owing.update(faction for battle in open_battles(books) for faction in awaited(books, battle))
    return [faction for faction in factions(books) if faction in owing]
