"""A hosted battle with its turns and orders, as one request reads them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from battles.hosting import Hosted, factions_in, hosted, is_host
from battles.models import Battle, BattlePhase
from battles.selectors import battle_keyed, fighting, names, open_battles, table_of, turn_order_of
from battles.stories.strips import PHOTO_LEFT_OUT
from campaign.models.turns import Hosting, Orders, Turn
from factions.models import Faction, Seat
from factions.seating import seats
from ledger import gateway
from ledger.books import Books
from ledger.commands import check_not_archived, wrong_phase
from playbook.refusal import Refusal
from playbook.turns import TurnOrder, able_to_act


@dataclass
class ForumBattle:
    books: Books
    battle: Battle
    hosting: Hosting

    @property
    def state(self) -> Hosted:
        """The summary that the campaign keeps of it. It is blank until the first `refresh`."""
        return hosted(self.books, self.battle) or Hosted()

    @cached_property
    def turns(self) -> list[Turn]:
        """Oldest first, without those that are set aside. Only the last may be unpublished."""
        return list(Turn.objects.filter(**self.series).order_by("number"))

    @property
    def series(self) -> dict[str, int]:
        return {"battle_id": self.battle.pk, "series": self.battle.reopened_at}

    @property
    def published(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.published_at]

    @property
    def unpublished(self) -> Turn | None:
        return self.turns[-1] if self.turns and not self.turns[-1].published_at else None

    @property
    def in_combat(self) -> bool:
        return self.battle.phase == BattlePhase.COMBAT and self.battle in open_battles(self.books)

    @property
    def open_turn(self) -> Turn | None:
        return self.unpublished if self.in_combat else None

    @property
    def all_orders(self) -> QuerySet[Orders]:
        return as_read(self.books, Orders.objects.filter(**self.series))

    @cached_property
    def pending(self) -> dict[tuple[int, int], Orders]:
        """The orders for turns that are not yet published, by Faction's id and `nth`."""
        return {(each.faction_id, each.nth): each for each in self.all_orders.filter(turn=None)}

    @cached_property
    def factions(self) -> dict[str, Faction]:
        """Those in the battle, by key."""
        return {party.faction.key: party.faction for party in fighting(self.books, self.battle)}

    @cached_property
    def order(self) -> TurnOrder:
        return turn_order_of(self.books, self.battle)

    @cached_property
    def able(self) -> set[str]:
        return able_to_act(table_of(self.books, self.battle))

    @cached_property
    def host_is_neutral(self) -> bool:
        """Whether it has a host, with no Faction in the battle."""
        host, user, there = self.hosting.host_id, self.books.caller.user, factions_in(self.books, self.battle)
        if user and user.pk == host and not self.books.writing:  # a page has the caller's seats already
            return not seats(self.books) & there
        return host is not None and not Seat.objects.filter(member__user=host, faction__in=there).exists()

    @property
    def stall(self) -> str:
        """Why no orders can be taken, or nothing."""
        if self.hosting.host_id is None:
            return f"A GM must name a new host for {self.battle.mention}."
        if self.hosting.sealed and not self.host_is_neutral:
            return (
                f"{self.hosting.host_name} now has a Faction in {self.battle.mention}, and so cannot read sealed "
                "orders. A GM must name another host, or make the orders open."
            )
        return ""

    def next_nth(self, faction: Faction) -> int:
        """Which of its own turns the Faction has next, the open one included."""
        return 1 + sum(faction.key in turn.owners for turn in self.published)

    def orders_for(self, turn: Turn) -> dict[str, Orders]:
        """Those given for the unpublished turn, by Faction's key."""
        owners = self.books.keyed(Faction, turn.factions)
        given = {key: self.pending.get((each.pk, self.next_nth(each))) for key, each in owners.items()}
        return {key: orders for key in turn.factions if (orders := given.get(key))}

    def reach_the_host(self, orders: Orders) -> bool:
        """B3: whether the present host may read these orders."""
        return not orders.sealed or (orders.term == self.hosting.term and self.host_is_neutral)

    def awaited(self, turn: Turn) -> list[str]:
        """The keys of those whose orders the host still lacks."""
        given = {key for key, orders in self.orders_for(turn).items() if self.reach_the_host(orders)}
        return [key for key in turn.factions if key in self.able and key not in given]

    def title(self, turn: Turn) -> str:
        return turn_title(self.books, self.battle, turn.number, turn.owners)

    def require_host(self, deed: str) -> None:
        if not is_host(self.books, self.battle):
            raise Refusal("forbidden", f"Only the host of {self.battle.mention} can {deed}.", "B5")

    def require_open_turn(self) -> Turn:
        if self.open_turn is None:
            raise wrong_phase([BattlePhase.COMBAT], f"{self.battle.mention} is not in combat")
        return self.open_turn


def turn_title(books: Books, battle: Battle, number: int, owners: Sequence[str]) -> str:
    """A turn that is everybody's, or nobody's, goes by its number alone."""
    whose = f": {names(books, battle).get(owners[0], owners[0])}" if len(owners) == 1 else ""
    return f"Turn {number}{whose}"


def as_read(books: Books, orders: QuerySet[Orders]) -> QuerySet[Orders]:
    """With their photos, and all that `seals.may_read` needs to know of the caller's seat."""
    later = Seat.objects.filter(
        member=books.caller.member, faction=OuterRef("faction"), reads_from__gt=OuterRef("written_at")
    )
    found: QuerySet[Orders] = orders.annotate(predate_seat=Exists(later))  # type: ignore[no-redef]
    return found.select_related("photo").defer(*PHOTO_LEFT_OUT).order_by("pk")


def forum_battle(books: Books, battle: Battle) -> ForumBattle | None:
    known = str(battle.pk) in books.campaign.hosted_battles
    hosting = Hosting.objects.filter(battle=battle.pk).first() if known else None
    return ForumBattle(books, battle, hosting) if hosting else None


def forum_keyed(books: Books, key: str, code: str = "not-found") -> ForumBattle:
    """`code` is that of the refusal for a battle that never had a host."""
    battle = battle_keyed(books, key)
    if forum := forum_battle(books, battle):
        return forum
    raise Refusal(code, f"No host was named for {battle.mention}, so it has no turns.", "B1")


@contextmanager
def changing(books: Books) -> Iterator[Books]:
    """Fresh books under the campaign's lock. All that is written inside is kept, or none."""
    with gateway.locked(books.campaign.pk, books.caller) as held:
        check_not_archived(held)
        yield held
