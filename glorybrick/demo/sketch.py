"""A drawing of a brick fort under attack, which stands in the demo where a club would put a photo."""

from io import BytesIO

WIDTH, HEIGHT, GROUND = 960, 540, 470


def siege(attacker: str, defender: str) -> bytes:
    """A PNG, with each side's figures in its colour."""
    from PIL import Image, ImageDraw

    picture = Image.new("RGB", (WIDTH, HEIGHT), "#bfe0f5")
    pen = ImageDraw.Draw(picture)

    def block(x: int, y: int, width: int, height: int, colour: str) -> None:
        pen.rounded_rectangle((x, y, x + width, y + height), 3, colour, "#211d18", 2)

    def brick(x: int, y: int, studs: int, colour: str) -> None:
        for stud in range(studs):
            block(x + 7 + 32 * stud, y - 7, 18, 10, colour)
        block(x, y, 32 * studs, 38, colour)

    def figure(x: int, feet: int, colour: str) -> None:
        block(x + 42, feet - 120, 5, 110, "#7c5030")
        block(x + 3, feet - 34, 30, 34, "#3b3f4a")
        block(x, feet - 68, 36, 36, colour)
        block(x + 7, feet - 90, 22, 23, "#ffd84d")

    pen.rectangle((0, GROUND, WIDTH, HEIGHT), "#4b9f4a")
    for course, (first, bricks) in enumerate([(0, 6), (1, 5), (0, 6), (1, 5), (2, 4)], 1):
        for at in range(bricks):
            brick(
                520 + 32 * first + 64 * at, GROUND - 38 * course, 2, ("#a0a5a9", "#8a8f94")[(at + course) % 2]
            )
    brick(420, GROUND - 38, 2, "#a0a5a9")
    for x in (50, 135, 220, 305):
        figure(x, GROUND, attacker)
    for x in (600, 685, 770):
        figure(x, GROUND - 38 * 5, defender)
    saved = BytesIO()
    picture.save(saved, "PNG", compress_level=1)
    return saved.getvalue()
