"""Asking for a duel: at once, or by a challenge that waits for the other player to pick a deck."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.models.notices import Notice
from campaign.notices.posting import tell
from ledger.access.codes import is_guest
from ledger.access.throttle import check_rate
from ledger.accounts import account_named
from playbook.names import public_name
from playbook.refusal import Refusal, invalid
from tablegames.duels import gateway
from tablegames.duels.decks import deck_named, pasted_deck, ready_decks
from tablegames.duels.gateway import Entrant
from tablegames.models import Challenge, Duel

MOST_OPEN = 20
MOST_AN_HOUR = 120


def rival_named(request: HttpRequest, user: User, name: str) -> User:
    """The user to challenge. It is rate-limited, since each challenge sends somebody a notice."""
    check_rate(request, "challenges", MOST_AN_HOUR, timedelta(hours=1), who=f"user {user.pk}")
    name, active = User.normalize_username(name.strip()), User.objects.filter(is_active=True)
    if not name:
        raise invalid("Give the username of the player to challenge.", "opponent")
    if not name.isprintable():
        raise invalid("A username holds no control characters.", "opponent")
    rival = account_named(name, active)
    # A guest hears from nobody outside their campaign or game.
    if rival is None or is_guest(rival):
        raise invalid(f"Nobody here has the username “{name[:150]}”.", "opponent")
    if rival == user:
        raise invalid("You cannot duel yourself. Try the computer.", "opponent")
    return rival


def start_at_once(
    user: User, deck: str, rival: User | None, rival_deck: str | None, fair_start: bool = False
) -> Duel:
    """Start a duel with no challenge. With no deck named for the rival, one of the four is drawn by lot."""
    own = deck_named(user, deck)
    other = deck_named(user, rival_deck, "opponent_deck") if rival_deck else secrets.choice(ready_decks())
    entrants = [Entrant(user, own.cards, own.name), Entrant(rival, other.cards, other.name)]
    return gateway.start(entrants, fair_start=fair_start)


def challenges_of(user: User) -> QuerySet[Challenge]:
    """Those still open, made by the user or to them."""
    theirs = Challenge.objects.filter(Q(challenger=user) | Q(challenged=user), duel=None)
    return theirs.select_related("challenger", "challenged").order_by("-pk")


def challenge(user: User, deck: str, rival: User | None, fair_start: bool = False) -> Challenge:
    """Make a challenge. With no rival, it is for whoever has its link."""
    own = deck_named(user, deck)
    if challenges_of(user).filter(challenger=user).count() >= MOST_OPEN:
        raise Refusal("too-many", f"You have {MOST_OPEN} open challenges, the most. Withdraw one first.")
    with transaction.atomic():
        kept = {"name": own.name, "cards": own.cards}
        made = Challenge.objects.create(
            challenger=user, challenged=rival, deck=kept, salt=secrets.token_hex(16), fair_start=fair_start
        )
        if rival:
            text = f"{public_name(user.username)} challenges you to a duel of cards."
            tell([rival], text, key=f"challenge:{made.pk}", link=page_of(made))
    return made


def token_of(challenge: Challenge) -> str:
    return salted_hmac("glorybrick.challenge-link", challenge.salt, algorithm="sha256").hexdigest()[:24]


def page_of(challenge: Challenge) -> str:
    return reverse("duel-challenge", args=[challenge.pk])


def link_of(challenge: Challenge) -> str:
    return reverse("duel-challenge-link", args=[challenge.pk, token_of(challenge)])


def admit(id: int, user: User | None, token: str = "", *, lock: bool = False) -> Challenge:
    """The challenge, if this user may see it.

    Once somebody has accepted it, its link opens it to nobody else.
    """
    rows = Challenge.objects.select_for_update(no_key=True) if lock else Challenge.objects.all()
    for found in rows.filter(pk=id):
        by_link = found.challenged_id is None and constant_time_compare(token, token_of(found))
        if by_link or (user and user.pk in (found.challenger_id, found.challenged_id)):
            return found
    raise Refusal(
        "not-found", "This challenge is not open. It may have been withdrawn, declined or taken up."
    )


def accept(id: int, user: User, deck: str = "", token: str = "", deck_list: str = "") -> Duel:
    """Deal the duel. A pasted `deck_list` comes before the `deck` that is named."""
    with transaction.atomic():
        found = admit(id, user, token, lock=True)
        if found.challenger_id == user.pk:
            raise Refusal("forbidden", "This challenge is your own, so another player must accept it.")
        if found.duel is None:  # else it is a second tap
            own = pasted_deck(deck_list) if deck_list.strip() else deck_named(user, deck)
            challenger = Entrant(found.challenger, found.deck["cards"], found.deck["name"])
            entrants = [challenger, Entrant(user, own.cards, own.name)]
            found.duel = gateway.start(entrants, by=1, fair_start=found.fair_start)
            found.challenged = user
            found.save()
            Notice.objects.filter(user=user, read=False, link=page_of(found)).update(read=True)
        return found.duel


def call_off(id: int, user: User) -> None:
    """Withdraw your own challenge, or decline one that names you."""
    with transaction.atomic():
        found = admit(id, user, lock=True)
        if found.duel_id:
            raise Refusal("wrong-phase", "This challenge has been accepted. You can concede the duel.")
        if user.pk == found.challenged_id:
            text = f"{public_name(user.username)} has declined your challenge."
            tell([found.challenger], text, key=f"challenge:{id}", link=reverse("duels"))
        # Its page is about to be gone.
        told = Notice.objects.filter(user=found.challenged_id, link=page_of(found))
        told.update(read=True, link=reverse("duels"))
        found.delete()
