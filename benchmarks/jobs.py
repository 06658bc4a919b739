"""What the benchmarks do inside a site. Arguments and results are JSON."""

from functools import partial
from hashlib import sha256
from io import BytesIO
from math import ceil
from pathlib import Path
from statistics import median
from time import perf_counter

from django.contrib.auth.models import User
from django.core.handlers.wsgi import WSGIHandler
from django.db import transaction
from PIL import Image

from battles.models import Photo
from battles.selectors import battle_keyed
from battles.stories.pictures import prepare
from benchmarks import exporting, timing
from benchmarks.club import FACTIONS, SETTINGS, Club, account
from benchmarks.visitor import Visitor
from factions.commands.army import MOST_UNITS
from factions.models import Battlefield
from factions.seating import seat
from glorybrick.backup import snapshot
from ledger import gateway
from ledger.access.caller import admit
from ledger.models import Campaign
from playbook.refusal import Refusal
from tests.support.panels import published_turn
from tests.support.walking import statements


def build(battles: int, path: str) -> None:
    Club.found("The Long War").play_to(battles)
    snapshot.take(Path(path))


def take_rows(path: str) -> None:
    snapshot.migrate_forward(Path(path))
    snapshot.put_in_place(Path(path))


def time_laps(laps: int) -> dict[str, timing.Timing]:
    return timing.measure(laps)


def time_exports() -> dict[str, exporting.Cost]:
    return exporting.measure()


def time_batches(*sizes: list[int]) -> list[float]:
    """Seconds until each batch, of so many steps of so many recruits, is done or refused: the best of three."""
    gm = account("gm")
    campaign = gateway.open_campaign(gm, "The Levy", {"start_budget": 10**6})
    gateway.run(campaign.slug, gm, "found-faction", {"name": "Lions", "headquarters": "Lion Keep"})

    def seconds(steps: int, count: int) -> float:
        commands = [{"type": "recruit", "faction": "lions", "name": "Spear", "count": count}] * steps
        with transaction.atomic():
            began = perf_counter()
            try:
                gateway.run(campaign.slug, gm, "batch", {"commands": commands})
            except Refusal:
                if steps * count <= MOST_UNITS:
                    raise
            transaction.set_rollback(True)
            return perf_counter() - began

    return [min(seconds(*size) for _ in range(3)) for size in sizes]


def fill_album(megabytes: int) -> dict[str, object]:
    """A campaign with that much in photos, each of noise and about as large as a phone's is kept."""
    [[gm, *_]] = found_campaigns(1, 2)
    campaign = Campaign.objects.get()
    ground = list(Battlefield.objects.filter(campaign=campaign))
    Image.effect_noise((2048, 1536), 25).convert("RGB").save(saved := BytesIO(), "JPEG", quality=95)
    photo = prepare(saved.getvalue())
    count = ceil(megabytes * 10**6 / len(photo.image))
    for number in range(count):
        where = ground[number % len(ground)]
        Photo.objects.create(campaign=campaign, battlefield=where, caption=str(number), **vars(photo))
    return {**gm, "photos": count}


def time_strips(turns: list[int], photos: int, laps: int) -> dict[str, list[dict[str, float]]]:
    """Medians for battles of so many turns, which are opened by turns, so that all feel the same machine."""
    site, battles = WSGIHandler(), []
    for count, (player, enemy) in zip(turns, found_campaigns(len(turns), 2), strict=True):
        campaign, user = Campaign.objects.get(slug=player["slug"]), User.objects.get(username=player["name"])
        own = {"faction": player["faction"]}
        for type, fields in [
            ("declare-offensive", own | {"kind": "assault", "battlefield": f"{enemy['faction']}-keep"}),
            ("muster", own | {"units": [f"{player['faction']}-captain"]}),
            ("close-muster", {"force": True}),
            ("begin-combat", {}),
        ]:
            gateway.run(campaign.slug, user, type, fields)
        with gateway.locked(campaign.pk, admit(user, campaign.slug)[1]) as books:
            for number in range(1, count + 1):
                published_turn(books, battle_keyed(books, "battle-1"), number, photos)
        battles.append((Visitor(site, user), f"/c/{campaign.slug}/battles/battle-1/"))
    Photo.objects.update(image=bytes(200_000), thumbnail=bytes(30_000))

    def costs(path: str) -> list[dict[str, float]]:
        seconds: list[list[float]] = [[] for _ in battles]
        queries = []
        for lap in range(timing.WARM_UP + laps):
            for taken, (visitor, address) in zip(seconds, battles, strict=True):
                began = perf_counter()
                with statements() as made:
                    visitor.ask(address + path)
                taken += [perf_counter() - began] * (lap >= timing.WARM_UP)
                queries.append(len(made))
        last = zip(seconds, queries[-len(battles) :], strict=True)
        return [{"milliseconds": 1000 * median(taken), "queries": count} for taken, count in last]

    return {"battle page": costs(""), "its latest turn": costs("panels/?from=latest")}


def add_large_photo() -> None:
    """It makes the campaign's export larger than a socket's buffers."""
    field = Battlefield.objects.earliest("pk")
    pixels = {"width": 1, "height": 1, "image": bytes(6_000_000), "thumbnail": b""}
    Photo.objects.create(campaign=field.campaign, battlefield=field, author_name="GM", **pixels)


def count_same_photos(*slugs: str) -> int:
    albums = (Photo.objects.filter(campaign__slug=slug).values_list("caption", "image") for slug in slugs)
    digests = ({(caption, sha256(image).digest()) for caption, image in each.iterator(5)} for each in albums)
    return len(set.intersection(*digests))


def sign_in() -> dict[str, str]:
    """A player who has a move to make."""
    club = Club(Campaign.objects.earliest("pk"))
    key = club.holders()[0]
    return signed_in(WSGIHandler(), club.campaign, club.players[key], key)


def found_campaigns(count: int, players: int) -> list[list[dict[str, str]]]:
    """The players of each, who have a Hero and 20 troopers. The first is also the GM."""
    site, tables = WSGIHandler(), []
    for number in range(count):
        users = {key: account(f"{key}-{number}") for key in FACTIONS[:players]}
        gm = users[FACTIONS[0]]
        campaign = gateway.open_campaign(gm, f"War {number}", SETTINGS)
        give = partial(gateway.run, campaign.slug, gm)
        for key, user in users.items():
            name = key.title()
            give("found-faction", {"name": name, "headquarters": f"{name} Keep"})
            give("introduce-hero", {"faction": key, "name": f"{name} Captain"})
            give("recruit", {"faction": key, "name": f"{name} Trooper", "count": 20})
            seat(campaign, user, "gm" if user == gm else "player", [key])
        give("start-campaign", {})
        tables.append([signed_in(site, campaign, user, key) for key, user in users.items()])
    return tables


def signed_in(site: WSGIHandler, campaign: Campaign, user: User, faction: str) -> dict[str, str]:
    visitor = Visitor(site, user)
    return {
        "name": user.username,
        "slug": campaign.slug,
        "faction": faction,
        "cookie": visitor.cookie,
        "token": visitor.token,
    }
