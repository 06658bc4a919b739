"""Random armies, typed in many styles: each is read as it was meant, or with a warning."""

import csv
import io
from random import Random

import pytest

from factions.lists import read_list

NAMES = [
    *(
        "Spearman",
        "Orc Archer",
        "War Wagon",
        "Åsa's Riders",
        "X-Wing",
        "T-34",
        "501st Trooper",
        "Squad Leader",
    ),
    *(
        "Dragon",
        "Machine Gunner",
        "Heavy Infantry",
        "Cannon",
        "Power Ranger",
        "U-Boat",
        "Point Guard",
        "Medik",
    ),
]
TITLES = ["The Iron Legion", "Bloodfangs", "My army", "Dragon Horde", "Infantry", "Da Boyz", "Reserves"]
HEADINGS = ["== {} ==", "# {}", "[b]{}[/b]", "**{}**", "{}:", "{}", "{}", "--- {} ---"]
SUBTOTALS = ["{n}", "{n}", "{n} ({t}Ü)", "{n} - {t}U", "{n} [{t} pts]", "{t}Ü {n}"]
COUNTS = ["{c}x {n}", "{c} {n}", "{c} × {n}", "{n} x{c}", "{n} (x{c})", "{n} ({c})", "{n}: {c}", "x{c} {n}"]
SIZES = [", size {s}", ' (Size {s}")', ' - {s}"', " [sz {s}]", " S{s}", "\n  Size: {s}", "\nSize {s}"]
PRICES = [
    *(
        ", {v}Ü each",
        " - {v}Ű each",
        " ({v}U ea)",
        " @ {v}",
        " {v}Ü",
        " - {t}Ü",
        " = {t}Ü",
        " ({t} pts total)",
    ),
    *(", {v}Ü each, {t}Ü", " [{v}]", " - {t}", "\n  Cost: {v}Ü", "\nValue: {v}", " {v}CP", " +{v}Ü"),
]
EXTRAS = [
    *["", "", "", "", ', Move 10"', ', Range 12", Damage 2d6', ", Armor 4", " with sword and shield"],
    *[
        '\n  Move: 5"\n  Armor: 1d10',
        "\n  - {c}x Sword",
        "\n  - 2x Machine Gun (Size 2)",
        "\nWeapons: axe, bow",
    ],
]
ENDINGS = [
    "Total: {t}Ü",
    "TOTAL = {t}",
    "\n{t}Ü",
    "Grand total {t} pts ({h} units)",
    "Total: {t}/99Ü",
    "",
    "",
]
CHAT = ["", "", "", "", "", "See you Friday!", "Budget: 99Ü", "[s]3x Ghost[/s]", "- ~~Tank, 6Ü~~"]


def random_army(dice):
    army = []
    for name in dice.sample(NAMES, dice.randint(1, 5)):
        size = dice.choice([1, 1, 1, 2, 3, 6])
        value = dice.choice([1, 1, 0.5, 2, 2.5]) if size == 1 else size + dice.choice([0, 1, 2])
        army.append((name, dice.choice([1, 1, 2, 3, 4, 10, 12]), size, value))
    return army


def written(figure, dice):
    text = f"{figure:g}"
    return dice.choice(
        [text, text.replace(".", ","), text.replace("0.5", "½") if figure < 1 else text.replace(".5", "½")]
    )


def cost(army):
    return sum(count * value for _, count, _, value in army)


def as_post(army, dice):
    pick = dice.choice
    bullet, count_style, size_style, price_style = (
        pick(["", "", "- ", "* ", "• ", "[*]"]),
        pick(COUNTS),
        pick(SIZES),
        pick(PRICES),
    )
    spells_ones, gap = dice.random() < 0.5, pick(["", "", "\n"])

    def heading(units):
        return pick(HEADINGS).format(pick(SUBTOTALS).format(n=pick(TITLES), t=written(cost(units), dice)))

    lines = [heading(army) + gap] if dice.random() < 0.5 else []
    cut = dice.randint(1, len(army))
    sectioned = cut < len(army) and dice.random() < 0.4
    for section in [army[:cut], army[cut:]] if sectioned else [army]:
        lines += [gap + heading(section)] if sectioned else []
        for name, count, size, value in section:
            parts = [
                size_style if size != 1 else "",
                price_style if value != 1 or spells_ones else "",
                pick(EXTRAS),
            ]
            style = (count_style if count != 1 or spells_ones else "{n}") + "".join(
                sorted(parts, key=lambda part: "\n" in part)
            )
            lines.append(
                bullet
                + style.format(
                    n=name, c=count, s=size, v=written(value, dice), t=written(count * value, dice)
                )
            )
    ending = pick(ENDINGS).format(t=written(cost(army), dice), h=sum(row[1] for row in army))
    return "\n".join([*lines, ending, pick(CHAT)])


def as_table(army, dice):
    pick = dice.choice
    per_row = dice.random() < 0.4
    price = pick(
        ["Cost", "Points", "Total"] if per_row else ["Value", "Cost", "Ü", "Cost each", "Unit Inches"]
    )
    rows = [[pick(["Name", "Unit"]), pick(["Qty", "Count", "#"]), "Size", price, "Move", "Gear"]]
    for name, count, size, value in army:
        in_name = count > 1 and dice.random() < 0.1
        figures = ["" if in_name else count, size, written(value * count if per_row else value, dice)]
        rows.append(
            [
                f"{name} x{count}" if in_name else name,
                *figures,
                pick(["", '10"']),
                pick(["", "Sword, Shield"]),
            ]
        )
    total = written(cost(army), dice)
    rows += pick(
        [[], [["Total", "", "", total, "", ""]], [["", sum(row[1] for row in army), "", total, "", ""]]]
    )
    rows += pick([[], [], [["Remaining", "", "", 8, "", ""]]])
    order, text = dice.sample(range(6), 6), io.StringIO()
    title = pick([[], [[pick(TITLES)], []]])
    csv.writer(text, delimiter=pick(",;\t|")).writerows(title + [[row[at] for at in order] for row in rows])
    return text.getvalue()


@pytest.mark.parametrize("write", [as_post, as_table])
@pytest.mark.parametrize(
    "seeds", [range(300), pytest.param(range(300, 2000), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_army_is_misread_in_silence(write, seeds):
    misread, right, quiet = [], 0, 0
    for seed in seeds:
        dice = Random(seed)
        army = random_army(dice)
        text = write(army, dice)
        listed = read_list(text.encode())
        same = [(unit.name, unit.count, unit.size, unit.value) for unit in listed.units] == army
        # That a sign-off was left out tells nobody that a unit is wrong.
        warned = any(
            not any(chat and chat in reading.line.text for chat in [*CHAT, "Remaining"])
            for reading in listed.readings
            if reading.warnings
        )
        right, quiet = right + same, quiet + (same and not warned)
        misread += [] if same or warned or listed.written.remarks else [(seed, text)]
    assert misread == []
    # A reader that warned of everything would pass that.
    print(f"{right} right, {quiet} of them with no warning, of {len(seeds)}")
    assert right > 0.6 * len(seeds) and quiet > 0.3 * len(seeds)
