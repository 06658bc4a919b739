"""Ways to spoil good input."""

import io
import zipfile
from copy import deepcopy

from tests.campaign.imports.test_import import slots

FIGURES = [
    *["0", "-1", "1e999", "1e-999", "1E+9", "nan", "inf", "1/0", "0/1", "9" * 30, "9" * 5000],
    *["²", "٣", "½", "⅓", "1_0", "1,000", "1.", ".", "−2", "0x10", "1 1/2", "①", "0." + "0" * 40 + "1"],
]
SCRAPS = [
    *FIGURES,
    *'"\n\r\t,;|()[]{}<>&=@x×Ü\0\u2028\ufeffİß',
    "\\ud800",
    "Total",
    "size",
    "each",
    "null",
    "[b]",
]
TEXTS = [
    *["", " ", "\0", "a\nb", "../x", "%s{0}", "龍", "x" * 30_000, str(2**31), str(2**63)],
    *["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00", "0001-01-01", "9999-12-31", *FIGURES],
]
ODD = [
    *[None, True, False, 0, -1, 1, 0.1, 1e-320, 1e308, 2**31, 2**63, 10**400, float("nan"), float("inf")],
    *[[], [None], [[]], [{}], {}, {"": None}, "\ud800", *TEXTS],
]


def damaged_text(text, dice):
    for _ in range(dice.randint(1, 4)):
        figures = [at for at, letter in enumerate(text) if letter.isdigit()]
        at = dice.choice(figures) if figures and dice.random() < 0.5 else dice.randint(0, len(text))
        text = text[:at] + dice.choice(SCRAPS) + text[at + dice.choice([0, 1, 1, 1, 5]) :]
    return text


def damaged_json(value, dice):
    """A copy with one odd value, and where that is. Each kind of place is as likely as any other."""
    copy, kinds = deepcopy(value), {}
    for kind, holder, name in slots(copy):
        kinds.setdefault(kind, []).append((holder, name))
    kind = dice.choice(sorted(kinds))
    holder, name = dice.choice(kinds[kind])
    # Half keep their type, since the first check refuses most of the others.
    alike = [each for each in ODD if type(each) is type(holder[name])]
    holder[name] = deepcopy(dice.choice(dice.choice([alike or ODD, ODD])))
    return copy, (kind, holder[name])


def damaged_workbook(content, dice):
    """Damage inside the zip, which its checksums would otherwise catch."""
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        last_sheet = max(name for name in whole.namelist() if name.startswith("xl/worksheets/sheet"))
        hurt = dice.choice([*whole.namelist(), *[last_sheet] * 20])
        for name in whole.namelist():
            text = whole.read(name).decode()
            copy.writestr(name, damaged_text(text, dice) if name == hurt else text)
    return saved.getvalue()
