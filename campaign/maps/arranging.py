"""A GM's changes to the map. They are no part of the game, but take its lock."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations
from math import dist

from battles.stories.pictures import Prepared
from battles.stories.writing import writing
from campaign.maps.layout import FARTHEST, STEP, Point
from campaign.maps.scene import board_of, scene_of
from campaign.models import CampaignMap
from ledger.books import Books
from ledger.commands import require_gm
from ledger.models import Campaign
from playbook.refusal import invalid

NEAREST = 100
LEAST_ACROSS, MOST_ACROSS = 3, 60
LONGEST_SHAPE = 5


@contextmanager
def _changing(books: Books) -> Iterator[tuple[Books, CampaignMap]]:
    require_gm(books, "arrange the map")
    with writing(books) as held:
        board = board_of(held)
        yield held, board
        board.save()


def _whole(typed: str, least: int, most: int, what: str, field: str) -> int:
    typed = typed.strip()  # `int` takes fewer characters for spaces than this does
    digits = typed.removeprefix("-")
    if not (digits.isdecimal() and len(digits) < 9 and least <= int(typed) <= most):
        raise invalid(f"{what} must be a whole number from {least} to {most}.", field)
    return int(typed)


def move(books: Books, typed: Mapping[str, str]) -> None:
    """Move places to their `x.KEY` and `y.KEY`. Every place is fixed, so that none shifts to fill a gap."""
    with _changing(books) as (held, board):
        places = scene_of(held).places
        points: dict[str, Point] = {}
        for place in places:
            x, y = (
                _whole(typed.get(field, str(was)), -FARTHEST, FARTHEST, f"{place.name}: “{way}”", field)
                for field, way, was in (
                    (f"x.{place.key}", "Across", place.at[0]),
                    (f"y.{place.key}", "Down", place.at[1]),
                )
            )
            points[place.key] = (x, y)
        for one, other in combinations(places, 2):
            if dist(points[one.key], points[other.key]) < NEAREST:
                message = f"{one.name} and {other.name} would hide each other. Keep them {NEAREST} apart."
                raise invalid(message, f"x.{other.key}")
        board.places = points


def reset(books: Books) -> None:
    with _changing(books) as (_, board):
        board.places = {}


def check_proportions(width: int, height: int) -> None:
    if max(width, height) > LONGEST_SHAPE * min(width, height):
        raise invalid(f"A background can be at most {LONGEST_SHAPE} times as long as it is wide.", "picture")


def digest_of(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:16]


def set_background(books: Books, picture: Prepared | None, across: str) -> None:
    """With no picture, the one in use is resized. With no width, it is fitted round the places."""
    with _changing(books) as (held, board):
        if picture:
            check_proportions(picture.width, picture.height)
            board.image, board.digest = picture.image, digest_of(picture.image)
            board.width, board.height = picture.width, picture.height
        if not board.digest:
            raise invalid("Choose a picture for the background.", "picture")
        if across.strip():
            board.across = _whole(across, LEAST_ACROSS, MOST_ACROSS, "The width", "across")
        else:
            shape = board.width / board.height
            reaches = [max(abs(x) + STEP, (abs(y) + STEP) * shape) for x, y in scene_of(held).points]
            board.across = min(max(round(2 * max(reaches, default=0) / STEP), LEAST_ACROSS), MOST_ACROSS)


def remove_background(books: Books) -> None:
    with _changing(books) as (_, board):
        board.image, board.digest, board.width, board.height = b"", "", 0, 0


def carry_over(old: Books, new: Campaign) -> None:
    """Copy the map to a new season. Its founders would lay it out differently, so every place is fixed."""
    scene = scene_of(old)
    was = scene.board
    CampaignMap.objects.create(
        campaign=new,
        places={place.key: place.at for place in scene.places},
        image=bytes(was.image),
        **{name: getattr(was, name) for name in ("digest", "width", "height", "across")},
    )
