"""Drawings of a brick fort under attack, which stand in the demo where a club would put photos."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import cos, pi, sin

WIDTH, HEIGHT, GROUND, COURSE = 960, 540, 470, 38
INK = "#211d18"
# For each course of the wall: how many studs in it starts, and how many bricks it has.
WALL = [(0, 6), (1, 5), (0, 6), (1, 5), (2, 4)]


@dataclass(frozen=True)
class Scene:
    """Where each figure is, from the left."""

    attackers: Sequence[int] = (50, 135, 220, 305)
    defenders: Sequence[int] = (600, 685, 770)
    fallen: Sequence[int] = ()  # attackers who lie on the grass
    toppled: Sequence[int] = ()  # and defenders
    courses: int = len(WALL)
    blast: tuple[int, int] | None = None


def siege(attacker: str, defender: str, scene: Scene | None = None) -> bytes:
    """A PNG, with each side's figures in its colour."""
    from PIL import Image, ImageDraw

    scene, picture = scene or Scene(), Image.new("RGB", (WIDTH, HEIGHT), "#bfe0f5")
    pen = ImageDraw.Draw(picture)

    def block(x: int, y: int, width: int, height: int, colour: str) -> None:
        pen.rounded_rectangle((x, y, x + width, y + height), 3, colour, INK, 2)

    def brick(x: int, y: int, colour: str = "#a0a5a9") -> None:
        for stud in range(2):
            block(x + 7 + 32 * stud, y - 7, 18, 10, colour)
        block(x, y, 64, COURSE, colour)

    def figure(x: int, feet: int, colour: str) -> None:
        block(x + 42, feet - 120, 5, 110, "#7c5030")
        block(x + 3, feet - 34, 30, 34, "#3b3f4a")
        block(x, feet - 68, 36, 36, colour)
        block(x + 6, feet - 92, 24, 25, "#ffd84d")
        block(x + 3, feet - 99, 30, 10, colour)
        for eye in (12, 21):
            pen.ellipse((x + eye, feet - 85, x + eye + 3, feet - 82), INK)
        pen.arc((x + 12, feet - 83, x + 24, feet - 73), 20, 160, INK, 2)

    def lying(x: int, colour: str) -> None:
        block(x, GROUND + 16, 25, 24, "#ffd84d")
        block(x + 24, GROUND + 10, 36, 36, colour)
        block(x + 58, GROUND + 13, 34, 30, "#3b3f4a")

    pen.ellipse((60, 40, 150, 130), "#fff3b0")
    for x, y in [(250, 70), (720, 40)]:
        for left, top, size in [(0, 20, 50), (30, 0, 70), (75, 18, 52)]:
            pen.ellipse((x + left, y + top, x + left + size, y + top + size), "#fff")
    pen.ellipse((-150, 340, 520, 700), "#9fd08a")
    pen.rectangle((0, GROUND, WIDTH, HEIGHT), "#4b9f4a")
    for course, (first, bricks) in enumerate(WALL[: scene.courses], 1):
        for at in range(bricks):
            brick(
                520 + 32 * first + 64 * at,
                GROUND - COURSE * course,
                ("#a0a5a9", "#8a8f94")[(at + course) % 2],
            )
    for loose in range(2 * (len(WALL) - scene.courses)):
        brick(630 + 78 * loose, GROUND + 14 + 12 * (loose % 2))
    for x in scene.attackers:
        figure(x, GROUND, attacker)
    for x in scene.defenders:
        figure(x, GROUND - COURSE * scene.courses, defender)
    for colour, places in [(attacker, scene.fallen), (defender, scene.toppled)]:
        for x in places:
            lying(x, colour)
    for colour, reach in [("#ff8a2b", 80), ("#fff3b0", 44)] if scene.blast else ():
        x, y = scene.blast or (0, 0)
        rays = [(reach / (1 + ray % 2), ray * pi / 9) for ray in range(18)]
        pen.polygon([(x + length * cos(turn), y + length * sin(turn)) for length, turn in rays], colour, INK)
    saved = BytesIO()
    picture.save(saved, "PNG", compress_level=1)
    return saved.getvalue()
