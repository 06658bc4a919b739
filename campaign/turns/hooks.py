"""The hooks that forum battles install."""

from battles.hosting import all_hosted, check_no_later_turn, is_host
from battles.models import Battle, Party
from battles.selectors import open_battles
from battles.wiring import Resolver, battle_wiring
from campaign.models.turns import Hosting, Orders
from campaign.turns.dealing import refresh
from campaign.turns.forum import ForumBattle
from campaign.turns.hosting import follow_seats
from campaign.turns.seals import may_see_photo
from campaign.turns.views.standing import battle_panels
from ledger.books import Books
from ledger.models import Entry
from ledger.wiring import wiring


def watch(books: Books, entry: Entry) -> None:
    """Follow each hosted battle that an entry has touched. A campaign that has none pays no query."""
    if entry.type == "import":
        hostings = Hosting.objects.filter(campaign=books.campaign.pk)
    elif books.campaign.hosted_battles and (touched := _touched(books, entry)):
        hostings = Hosting.objects.filter(battle__in=touched)
    else:
        return
    for hosting in hostings.order_by("pk"):
        refresh(ForumBattle(books, books.get(Battle, hosting.battle_id), hosting), entry)


def check_undo(books: Books, command: Entry) -> None:
    """R2: undo gives a player back no more than a take-back would. The host may put their own table right."""
    if any(state.published_at >= command.revision for state in all_hosted(books.campaign).values()):
        for battle in (books.get(Battle, pk) for pk in sorted(_touched(books, command))):
            if not is_host(books, battle):
                check_no_later_turn(books, battle, command.revision)


def _touched(books: Books, entry: Entry) -> set[int]:
    states, found = all_hosted(books.campaign), set()
    for change in entry.changes:
        if change["kind"] == "battle":
            found.add(change["id"])
        elif change["kind"] == "party":
            found.add(books.get(Party, change["id"]).battle_id)
        elif change["kind"] == "campaign" and "phase" in change["after"]:
            found |= {pk for pk, state in states.items() if state.turn}
            found |= {battle.pk for battle in open_battles(books)}
    return found & states.keys()


def install() -> None:
    wiring.on_entry.append(watch)
    wiring.undo_checks.append(check_undo)
    wiring.on_seating.append(follow_seats)
    battle_wiring.private_photos[Orders.PRIVATE] = may_see_photo
    battle_wiring.resolvers.append(Resolver(battle_panels, lambda books, battle: None, in_muster=True))
