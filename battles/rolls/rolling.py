"""Rolling dice in a battle. A roll is no part of the game, so nothing undoes, changes or removes one."""

import hashlib
import secrets

from django.db.models import QuerySet

from battles.models import Battle, BattlePhase, Roll
from battles.permissions import open_for
from battles.selectors import battle_keyed
from ledger import gateway
from ledger.books import Books
from ledger.commands import check_not_archived
from ledger.fields import Fields, Name
from ledger.queries import built_once
from playbook.notation import read_notation
from playbook.refusal import Refusal, invalid

MOST_ROLLS = 10_000


class RollFields(Fields):
    dice = Name(help_text="Such as `2d6+1`.")
    reason = Name(allow_blank=True, default="", help_text="What it is rolled for.")


@built_once
def rolls_of(battle_id: int) -> QuerySet[Roll]:
    """Newest first."""
    return Roll.objects.filter(battle=battle_id).order_by("-number")


def may_roll(books: Books, battle: Battle) -> bool:
    """Whoever may track the battle rolls in it."""
    return any(open_for(books, battle, "record-casualties"))


def roll(books: Books, battle_key: str, dice: str, reason: str = "", once: str = "") -> tuple[Roll, bool]:
    """Roll for the caller, and say whether the roll is new. A repeat of the key `once` gets the first."""
    handful, user = read_notation(dice), books.caller.user
    digest = once and hashlib.sha256(ascii((user and user.pk, once)).encode()).hexdigest()
    with gateway.locked(books.campaign.pk, books.caller) as held:
        battle = battle_keyed(held, battle_key)
        if digest and (first := rolls_of(battle.pk).filter(idempotency_key=digest).first()):
            if (first.notation, first.reason) != (str(handful), reason):
                raise invalid(f"This Idempotency-Key was used for another roll, number {first.number}.")
            return first, False
        _check_roller(held, battle)
        number = (rolls_of(battle.pk).values_list("number", flat=True).first() or 0) + 1
        if number > MOST_ROLLS:
            raise Refusal(
                "too-large", f"A battle keeps {MOST_ROLLS:,} rolls at most. Use real dice from here."
            )
        faces = [
            [sides, (secrets.randbelow(sides) + 1) * (1 if count > 0 else -1)]
            for count, sides in handful.groups
            for _ in range(abs(count))
        ]
        made = Roll.objects.create(
            campaign=held.campaign,
            battle=battle,
            number=number,
            author=user,
            author_name=held.caller.name,
            reason=reason,
            notation=str(handful),
            faces=faces,
            total=sum(face for _, face in faces) + handful.bonus,
            idempotency_key=digest,
        )
    return made, True


def _check_roller(books: Books, battle: Battle) -> None:
    check_not_archived(books)
    if books.caller.plays and battle.phase != BattlePhase.COMBAT:
        raise Refusal(
            "wrong-phase",
            f"You can only roll dice during the fight, and {battle.mention} is not being fought now.",
        )
    if not may_roll(books, battle):
        raise Refusal("forbidden", "Only those who play this battle, or a GM, can roll its dice.")
