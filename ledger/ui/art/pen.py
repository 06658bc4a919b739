"""The paints and strokes. A scene is 100 wide and 72 high, and its shapes are outlined in ink."""

INK, WHITE, CREAM = "#292233", "#fff", "#fff3d6"
STEEL, IRON, COAL = "#d5dde8", "#707a8f", "#43405a"
RED, WINE, ORANGE, GOLD = "#e0402f", "#93202c", "#ff8a2b", "#ffcb3a"
BLUE, SEA, TEAL, SKY = "#2f6be0", "#2aa9dc", "#12a594", "#b5e2ff"
GREEN, LEAF, PURPLE, PINK = "#2c8a4b", "#74c655", "#7b55c7", "#ff8fab"
WOOD, BARK, SAND = "#c08548", "#74482a", "#f7dd9b"
FAIR, TAN, BROWN, DARK = "#ffd9b8", "#e8b07c", "#c68a58", "#9a6340"
TEAM = "currentColor"  # whatever `color` the drawing is given
SHADE, SHINE = "#0003", "#fff7"


def inked(parts: str, width: float = 0.9) -> str:
    """A whole drawing, with its outlines."""
    return f'<g stroke="{INK}" stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round">{parts}</g>'


def shape(colour: str, path: str) -> str:
    return f'<path fill="{colour}" d="{path}"/>'


def wash(colour: str, path: str) -> str:
    """A shape with no outline."""
    return f'<path fill="{colour}" stroke="none" d="{path}"/>'


def line(colour: str, path: str, width: float = 1) -> str:
    return f'<path fill="none" stroke="{colour}" stroke-width="{width:g}" d="{path}"/>'


def rod(colour: str, path: str, width: float = 2) -> str:
    """A line with an outline."""
    return line(INK, path, width + 1.8) + line(colour, path, width)


def box(colour: str, x: float, y: float, width: float, height: float, corner: float = 1) -> str:
    return (
        f'<rect fill="{colour}" x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{corner:g}"/>'
    )


def ball(colour: str, x: float, y: float, radius: float) -> str:
    return f'<circle fill="{colour}" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'


def dots(colour: str, width: float, *places: tuple[float, float]) -> str:
    return line(colour, "".join(f"M{x:g} {y:g}h.01" for x, y in places), width)


def at(x: float, y: float, *parts: str, size: float = 1, turn: float = 0, flip: bool = False) -> str:
    moves = f"translate({x:g} {y:g})"
    if turn:
        moves += f"rotate({turn:g})"
    if flip or size != 1:
        moves += f"scale({-size if flip else size:g} {size:g})"
    return f'<g transform="{moves}">{"".join(parts)}</g>'


def pair(*parts: str) -> str:
    """The parts and their mirror image."""
    return "".join(parts) + at(0, 0, *parts, flip=True)


def brick(colour: str, studs: int = 2) -> str:
    """A brick, centred on the origin."""
    left = -4 * studs
    tops = "".join(f"M{left + 8 * n + 2} -4v-2.5h4v2.5" for n in range(studs))
    return shape(colour, tops) + box(colour, left, -4, 8 * studs, 9) + line("#fff8", f"M{left + 2} -2h4")
