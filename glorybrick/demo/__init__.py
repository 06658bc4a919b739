"""The demo campaign and its accounts: made once, and remembered in the data folder."""

import json
import secrets
import sys
from itertools import count
from typing import TypedDict

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from factions.seating import seat
from glorybrick.demo import club, duels, forum, posts, skirmishes, story
from glorybrick.demo.table import Storyteller
from glorybrick.folder import lock, write_private
from ledger.gateway import open_campaign
from ledger.models import Campaign, Role

# Easy to read aloud and to type on a phone.
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Account(TypedDict):
    name: str
    part: str
    password: str
    hashed: str


class Demo(TypedDict):
    slug: str
    accounts: list[Account]


def open_demo() -> list[str]:
    """Play the demo unless it has been played, and say how to sign in to it."""
    note = settings.DATA_DIR / "demo.json"
    with lock(settings.DATA_DIR / "demo.lock"):
        demo: Demo | None = json.loads(note.read_text(encoding="utf-8")) if note.exists() else None
        if demo is None or not is_stored(demo):
            print("Playing the demo campaign...", file=sys.stderr)
            # All or nothing, so that a start that was cut short plays it afresh.
            with transaction.atomic():
                demo = play_demo()
                write_private(note, json.dumps(demo, indent=2))
    return [
        "Sign in to the demo campaign as any of these (name, password):",
        *map(sign_in_line, demo["accounts"]),
    ]


def is_stored(demo: Demo) -> bool:
    return Campaign.objects.filter(slug=demo["slug"]).exists()


def play_demo() -> Demo:
    gm, account = make_account("gm", "the GM, and the site's admin", admin=True)
    accounts = [account]
    table = Storyteller(open_campaign(gm, story.NAME, story.SETTINGS), gm)
    story.found_factions(table)
    for faction in table.state["factions"]:
        player, account = make_account(story.PLAYERS[faction["key"]], f"plays the {faction['name']}")
        accounts.append(account)
        seat(table.campaign, player, Role.PLAYER, [faction["key"]])
        table.players[faction["key"]] = player
    story.play(table)
    club.meet(table)
    posts.gossip(table)
    forum.play_online(table)
    skirmishes.play_skirmishes(gm, list(table.players.values()))
    duels.play_duels(gm, list(table.players.values()))
    return {"slug": table.campaign.slug, "accounts": accounts}


def make_account(wanted: str, part: str, *, admin: bool = False) -> tuple[User, Account]:
    """Make a demo account. Always a new account: one that already has the name is somebody else's."""
    names = (wanted if number == 1 else f"{wanted}{number}" for number in count(1))
    name = next(name for name in names if not User.objects.filter(username__iexact=name).exists())
    password = "-".join("".join(secrets.choice(PASSWORD_LETTERS) for _ in range(4)) for _ in range(3))
    user = User.objects.create_user(name, password=password, is_staff=admin, is_superuser=admin)
    return user, {"name": name, "part": part, "password": password, "hashed": user.password}


def sign_in_line(account: Account) -> str:
    user = User.objects.filter(username=account["name"], is_active=True).first()
    if user is None:
        password = "(closed)"
    # Comparing the stored hash first saves a slow check of each password at every start.
    elif user.password == account["hashed"] or user.check_password(account["password"]):
        password = account["password"]
    else:
        password = "(changed)"
    return f"  {account['name']:<9} {password:<15} {account['part']}"
