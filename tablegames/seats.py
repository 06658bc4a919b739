"""Who may see a skirmish, and for which sides they act."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User

from playbook.refusal import Refusal
from tablegames.models import Skirmish


@dataclass(frozen=True)
class Place:
    user: User
    sides: frozenset[str]  # none for one who only watches
    umpire: bool = False  # may move any piece of those sides, whoever controls it


def place_at(skirmish: Skirmish, user: User | AnonymousUser) -> Place:
    """To an outsider it does not exist. Any player may act for a side that has none, so one phone will do."""
    if isinstance(user, User) and user.is_active:
        seated = list(skirmish.players.values_list("user_id", "side"))
        mine = {side for pk, side in seated if pk == user.pk}
        if mine or user.pk == skirmish.host_id:
            empty = {side["key"] for side in skirmish.state.get("sides", ())} - {side for _, side in seated}
            return Place(user, frozenset(mine | empty))
    raise not_found()


def admit(user: User | AnonymousUser, id: int) -> tuple[Skirmish, Place]:
    for skirmish in Skirmish.objects.filter(pk=id):
        return skirmish, place_at(skirmish, user)
    raise not_found()


def not_found() -> Refusal:
    return Refusal("not-found", "There is no such skirmish, or you are not one of its players.")
