"""How one phase leads to the next."""

from decimal import Decimal

from battles.selectors import awaited, engagements, open_battles
from campaign.core.standings import goal_reached, next_for_the_offensive, record_round, winner_told
from factions.counters import counters
from factions.goods import Goods, add, worded
from factions.models import Battlefield, Faction
from factions.selectors import factions, player_factions, working_facilities
from ledger.books import Books
from ledger.models import Phase
from playbook.development import income
from playbook.words import inches, listed


def end_round(books: Books) -> None:
    """Record the round that ends, and drop what lasts only as long as it does."""
    books.campaign.extra_games = 0
    for faction in factions(books):
        faction.holds_offensive = faction.absent = False
    for place in books.find(Battlefield, first_owner_id__isnull=False):
        place.first_owner = None  # X1
    record_round(books)


def end_the_campaign(books: Books) -> str:
    end_round(books)
    books.campaign.phase = Phase.ENDED
    return f"The campaign ended in round {books.campaign.round}. {winner_told(books)}"


def begin_round(books: Books) -> str:
    """O1: end the round, and deal the next one's Offensives. G3: if the goal is reached, there is no next."""
    if reached := goal_reached(books):
        return f"{reached} {end_the_campaign(books)}"
    end_round(books)
    campaign, holders = books.campaign, next_for_the_offensive(books)
    for faction in factions(books):
        faction.finished, faction.capacity_used = False, Decimal(0)
    for faction in holders:
        hand_offensive(None, faction, by_gm=False)
    campaign.round, campaign.phase = campaign.round_after(campaign.round), Phase.OFFENSIVE
    campaign.last_dealt = holders[-1].key
    dealt = listed(map(str, holders_of_offensives(books)))
    return f"Round {campaign.round} began; the Offensive went to {dealt}."


def hand_offensive(holder: Faction | None, to: Faction, *, by_gm: bool) -> None:
    """O1, F1, F2: give a Faction its holder's unused Offensive, or a new one."""
    if holder:
        holder.holds_offensive, holder.offensives_had = False, max(holder.offensives_had - 1, 0)
    to.holds_offensive, to.offensive_given = True, by_gm
    to.offensives_had += 1


def holders_of_offensives(books: Books) -> list[Faction]:
    return [faction for faction in factions(books) if faction.holds_offensive]


def turn_mark(books: Books, faction: Faction) -> str:
    """Names the wait for a Faction's Offensive in this round, for its clock and for a hold on it."""
    return f"declare:{books.campaign.round}:{faction.pk}{second_time(books, faction)}"


def second_time(books: Books, faction: Faction) -> str:
    """F1: the ending that tells a Faction's turn or development from an earlier one in the same round."""
    again = books.campaign.extra_games, max(faction.offensives_had - 1, 0)
    return f":{again[0]}.{again[1]}" if any(again) else ""


def development_is_due(books: Books) -> bool:
    """O1: every Offensive is used, and every battle is done."""
    return (
        books.campaign.phase == Phase.OFFENSIVE
        and not open_battles(books)
        and not holders_of_offensives(books)
    )


def open_development(books: Books) -> str:
    """V1: open development, and pay income. F1: after one more game it only resumes."""
    books.campaign.phase = Phase.DEVELOPMENT
    for faction in factions(books):
        faction.offensives_had, faction.offensive_given = 0, False
    if books.campaign.extra_games:
        return "Development resumed, with no second income."
    paid, per_round = [], {each.key: each.per_round for each in counters(books.campaign)}
    for faction in player_factions(books):
        gained = income(working_facilities(books, faction), books.settings)
        add(faction, Goods(gained, counters=per_round))
        paid.append(f"{inches(gained)} to {faction}")
    counts = worded(books, Goods(counters=per_round)) if paid else []
    also = f" Each also gained {listed(counts)}." if counts else ""
    return f"Development opened, with income of {listed(paid)}.{also}"


def begin_round_if_all_finished(books: Books) -> str | None:
    """V7: begin the next round if all who are waited for have finished. F2: there must be somebody."""
    if books.campaign.phase != Phase.DEVELOPMENT:
        return None
    finished = [faction.finished for faction in factions(books) if faction.waited_for]
    return begin_round(books) if finished and all(finished) else None


def waiting_for(books: Books) -> list[Faction]:
    """The Factions that owe a decision, in order."""
    if books.campaign.phase == Phase.DEVELOPMENT:
        return [faction for faction in factions(books) if faction.waited_for and not faction.finished]
    owing = set(holders_of_offensives(books)) - engagements(books).keys()
    owing.update(faction for battle in open_battles(books) for faction in awaited(books, battle))
    return [faction for faction in factions(books) if faction in owing]
