"""B3: writing and rewriting a Faction's orders."""

from contextlib import suppress
from typing import Any

from django.utils import timezone

from battles.hosting import gives_orders
from battles.models import Photo
from battles.stories.photos import visible_photos
from battles.stories.private_photos import make_private
from campaign.models.turns import Orders
from campaign.turns.announcing import tell_rewritten
from campaign.turns.dealing import number_of_next_turn, refresh
from campaign.turns.forum import ForumBattle, changing, forum_keyed
from campaign.turns.marks import MarkFields
from campaign.turns.seals import may_read, may_see_photo
from factions.commands.base import faction_keyed
from factions.models import Faction
from ledger.books import Books
from ledger.fields import Fields, Key, Several, Text, Whole, read
from ledger.snapshots import plain
from playbook.refusal import Refusal, invalid


class OrdersFields(Fields):
    faction = Key()
    text = Text(trim_whitespace=False)
    photo = Whole(1, 10**8, required=False, allow_null=True, help_text="The id of a photo to go with them.")
    marks = Several(
        child=MarkFields(), default=list, max_length=Orders.MOST_MARKS, help_text="Drawn on that photo."
    )


def give_for_turn(books: Books, key: str, number: int, given: Any) -> tuple[ForumBattle, Orders]:
    """Orders for the turn with this number: the open one, or the Faction's own next."""
    wanted = _read(books, given)
    with changing(books) as held:
        forum = forum_keyed(held, key, "wrong-phase")
        faction = _own_faction(forum, wanted["faction"])
        if 1 <= number <= len(forum.published):
            raise Refusal("already-done", f"Turn {number} was published already.", "B3")
        turn, following = forum.require_open_turn(), number_of_next_turn(forum, faction)
        owns = faction.key in turn.owners
        if not (number == following or (owns and number == turn.number)):
            raise _not_its_turn(forum, faction, f"Turn {number}")
        return forum, _write(forum, faction, forum.next_nth(faction) + (owns and number == following), wanted)


def give_for_nth(books: Books, key: str, nth: int, terms: str, given: Any) -> None:
    """Orders for the Faction's `nth` turn, whatever number that has come to have while a form was open."""
    wanted = _read(books, given)
    with changing(books) as held:
        forum = forum_keyed(held, key, "wrong-phase")
        faction = _own_faction(forum, wanted["faction"])
        if terms != terms_of(forum):
            message = "The host, the muster or the sealing of orders changed while you wrote. Check, and send again."
            raise Refusal("stale", message, "B3")
        if nth < forum.next_nth(faction):
            earlier = forum.all_orders.filter(faction=faction, nth=nth).first()
            sent = wanted["text"], wanted["marks"]
            if earlier and may_read(forum, earlier) and (earlier.text, earlier.marks) == sent:
                return  # they arrived in time, and only the answer was lost
            message = "That turn was published before these orders came. You can send them for your next."
            raise Refusal("already-done", message, "B3")
        owns, ahead = faction.key in forum.require_open_turn().owners, nth - forum.next_nth(faction)
        if ahead > owns or not ((owns and not ahead) or number_of_next_turn(forum, faction)):
            raise _not_its_turn(forum, faction, "That")
        _write(forum, faction, nth, wanted)


def terms_of(forum: ForumBattle) -> str:
    """Names who would read orders that were written now. Orders go only on the terms that their writer saw."""
    return f"{forum.battle.reopened_at}-{forum.hosting.term}-{forum.hosting.sealed:d}"


def _read(books: Books, given: Any) -> dict[str, Any]:
    if not books.caller.plays:
        raise Refusal("forbidden", "Spectators watch; only a Faction’s players give its orders.", "B3")
    wanted = read(OrdersFields, given)
    if wanted["marks"] and not wanted.get("photo"):
        raise invalid("Marks are drawn on a photo, so name one.", "photo")
    if not (wanted["text"].strip() or wanted.get("photo")):
        raise invalid("Write your orders first. “Hold still” will do.", "text")
    return wanted | {"marks": plain(wanted["marks"])}


def _own_faction(forum: ForumBattle, key: str) -> Faction:
    faction = faction_keyed(forum.books, key, "faction")
    if not gives_orders(forum.books, forum.state, faction):
        raise Refusal("forbidden", f"Only the players of {faction} give its orders.", "B3", "faction")
    return faction


def _not_its_turn(forum: ForumBattle, faction: Faction, which: str) -> Refusal:
    turn = forum.require_open_turn()
    numbers = [turn.number if faction.key in turn.owners else None, number_of_next_turn(forum, faction)]
    if offered := " or ".join(str(number) for number in numbers if number):
        return Refusal("not-your-turn", f"{which} is not open to {faction}. Write for turn {offered}.", "B3")
    message = f"With no active unit in {forum.battle.mention}, {faction} can give no orders there."
    return Refusal("not-your-turn", message, "B2")


def _write(forum: ForumBattle, faction: Faction, nth: int, wanted: dict[str, Any]) -> Orders:
    books, hosting, turn = forum.books, forum.hosting, forum.require_open_turn()
    if forum.stall:
        raise Refusal("invalid" if hosting.host_id else "wrong-phase", forum.stall, "B3")
    orders = forum.pending.get((faction.pk, nth)) or Orders(
        campaign=books.campaign, faction_id=faction.pk, nth=nth, sealed=True, term=0, **forum.series
    )
    was_read = orders is forum.orders_for(turn).get(faction.key) and forum.reach_the_host(orders)
    was = orders.text, orders.photo_id, orders.marks
    orders.photo = _photo(forum, faction, wanted)
    orders.text, orders.marks = wanted["text"], wanted["marks"]
    orders.sealed, orders.term = hosting.sealed, hosting.term
    orders.author, orders.written_at = books.caller.user, timezone.now()
    orders.predate_seat = False
    orders.save()
    forum.pending[faction.pk, nth] = orders
    if was[1] and not Orders.objects.filter(photo=was[1]).exists():
        Photo.everything.filter(pk=was[1], private_to=Orders.PRIVATE).only("pk").delete()
    if was_read and was != (orders.text, orders.photo_id, orders.marks):
        tell_rewritten(forum, turn, faction)
    refresh(forum)
    return orders


def _photo(forum: ForumBattle, faction: Faction, wanted: dict[str, Any]) -> Photo | None:
    """A photo that is drawn on stays where it is. A player's own upload leaves their story, to be sealed."""
    books, number = forum.books, wanted.get("photo")
    if number is None:
        return None
    shown = visible_photos(books).filter(pk=number).first()
    if held := Photo.everything.filter(pk=number, battle=forum.battle, private_to=Orders.PRIVATE).first():
        # Naming a sealed photo must not be a way to see it.
        if may_see_photo(books, held) and not Orders.objects.filter(photo=held).exclude(faction=faction):
            return held
    elif shown is None or (forum.hosting.sealed and not wanted["marks"]):
        with suppress(Refusal):
            return make_private(books, forum.battle, number, Orders.PRIVATE)
    if shown is None:
        raise invalid(f"There is no photo {number} for you to use; it may have been removed.", "photo")
    return shown
