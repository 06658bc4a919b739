"""Guests, and the printed codes that sign them in. No code is ever made for anybody's own account."""

import hashlib
import re
import secrets
import unicodedata

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from ledger.accounts import caseless
from ledger.models import Campaign, Member, Role, SignInCode
from playbook.names import by_name
from playbook.refusal import Refusal, invalid

# No vowels, so that a code spells nothing, and no two that a child could mistake for each other.
LETTERS = "34679CDFGHJKMNPRTWXY"
LENGTH, GROUP = 12, 4
MOST_GUESTS = 100
# Usernames that people choose hold no space or bracket, so a guest neither takes nor mimics one.
GUEST_NAME = re.compile(r"(.+) \(guest(?: \d+)?\)")


def is_guest(user: User) -> bool:
    """Whether an account is a guest's.

    An account stops being a guest's once a site administrator gives it a password or powers.
    """
    owned = user.has_usable_password() or user.is_staff or user.is_superuser
    return not owned and GUEST_NAME.fullmatch(user.username) is not None


def guests(campaign: Campaign) -> list[Member]:
    members = campaign.members.filter(user__username__contains=" (guest").select_related("user", "code")
    return by_name(
        (member for member in members if is_guest(member.user)), lambda member: member.user.username
    )


def guest_numbered(campaign: Campaign, number: object) -> Member:
    for member in guests(campaign):
        if str(member.pk) == str(number):
            return member
    raise Refusal("not-found", "This campaign has no such guest. Other members sign in with a password.")


def new_guest_account(campaign: Campaign, name: str) -> User:
    """Make an account for a campaign's guest. Call it with the campaign locked."""
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if not name.isprintable() or not 0 < len(name) <= 100:
        raise invalid("This name has characters that cannot be printed on a card.", "name")
    here = [member.user.username.rpartition(" (guest")[0].casefold() for member in guests(campaign)]
    if name.casefold() in here:
        raise invalid(
            f"There is already a guest called {name}. Add an initial, or have a GM make that guest a new code.",
            "name",
        )
    if len(here) >= MOST_GUESTS:
        raise invalid(f"A campaign can have at most {MOST_GUESTS} guests.", "name")
    return account_for_guest(name)


def account_for_guest(name: str) -> User:
    """Make an account with no password, under the first of "Tom (guest)", "Tom (guest 2)"… that is free."""
    everywhere = User.objects.filter(username__contains=" (guest").values_list("username", flat=True)
    taken, number = set(map(caseless, everywhere)), 0
    while True:
        number += 1
        username = f"{name} (guest)" if number == 1 else f"{name} (guest {number})"
        if caseless(username) in taken:
            continue
        try:
            with transaction.atomic():
                return User.objects.create_user(username)
        except IntegrityError:
            if not User.objects.filter(username=username).exists():
                raise


@transaction.atomic
def issue(member: Member) -> str:
    """A new code in place of any other. Only its digest is kept, so it can be shown just this once."""
    if not Member.objects.select_for_update().filter(pk=member.pk).first():
        raise Refusal("not-found", f"{member.user} has just left the campaign.")
    if not is_guest(member.user) or member.role == Role.GM:
        raise Refusal("forbidden", "Only a guest who is not a GM can have a sign-in code.")
    if not member.user.is_active:
        raise invalid(f"A site administrator has closed the account of {member.user}.")
    code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    revoke(member)
    SignInCode.objects.create(member=member, digest=_digest(code))
    return "-".join(code[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def revoke(member: Member) -> None:
    """Revoke a guest's code, in every season that it opens."""
    SignInCode.objects.filter(digest__in=SignInCode.objects.filter(member=member).values("digest")).delete()


def carry_codes(old: Campaign, new: Campaign) -> None:
    """Guests' cards open a new season too. Its members must be seated first."""
    members = {member.user_id: member for member in new.members.all()}
    SignInCode.objects.bulk_create(
        SignInCode(member=members[code.member.user_id], digest=code.digest, used_at=code.used_at)
        for code in SignInCode.objects.filter(member__campaign=old).select_related("member")
    )


def code_typed(typed: str) -> SignInCode:
    """The sign-in code that was typed. Capitals, spaces and dashes make no difference."""
    code = "".join(each for each in unicodedata.normalize("NFKC", typed[:100]).upper() if each.isalnum())
    if len(code) != LENGTH:
        raise invalid(f"A code has {LENGTH} letters and numbers, and this has {len(code)}.", "code")
    if strangers := [each for each in code if each not in LETTERS]:
        raise invalid(f"No code has “{strangers[0]}” in it. Look at your card again.", "code")
    if found := working_codes(_digest(code)):
        return found[0]
    raise invalid("That code does not work. Check it, or ask your GM for a new one.", "code")


def working_codes(digest: str) -> list[SignInCode]:
    """One for each season that a card opens: those in play first, and then the newest."""
    codes: QuerySet[SignInCode] = SignInCode.objects.select_related("member__user", "member__campaign")
    found = codes.filter(digest=digest, member__user__is_active=True).exclude(member__role=Role.GM)
    return [
        code for code in found.order_by("member__campaign__archived", "-pk") if is_guest(code.member.user)
    ]


def _digest(code: str) -> str:
    """A code's hash.

    Slow, since a code is short; and the same on every site, so that codes outlive a restored backup.
    """
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"glorybrick.sign-in-code", 50_000).hex()
