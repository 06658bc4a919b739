"""Which column is which, and which rows are titles and totals."""

import re

from factions.lists.figures import amount
from factions.lists.rows import ArmyList, tidy
from playbook.numbers import Unreadable
from playbook.refusal import invalid
from playbook.words import inches

# Where two headings could be the same column, the earlier wins.
HEADINGS = {
    "name": "name, unit name, names, unit, units, unit type, troop, troops, troop type, model, minifig, "
    "creation, item, type, description, einheit, nom, unité, nombre, unidad, naam, namn",
    "count": "count, qty, quantity, unit count, how many, number of units, no of units, # of units, amount, "
    "unit number, number, num, no, nr, #, n, x, copies, models, minifigs, figures, units, anzahl, menge, "
    "quantité, cantidad, aantal, antal",
    "size": "size, unit size, sz, inches, größe, grösse, groesse, taille, tamaño, grootte, storlek",
    "value": "value, unit value, unit inches, unit inch, ü, u, ue, cost, unit cost, price, unit price, "
    "points, pts, cp, worth, val, each, wert, kosten, punkte, valeur, coût, valor, coste, waarde, värde",
    "total": "total, total value, total cost, total ü, total u, total points, total unit inches, "
    "line total, subtotal, sum, value total, cost total, ü total, summe, gesamt",
}
RANKED = {column: names.split(", ") for column, names in HEADINGS.items()}
TOTAL = re.compile(
    r"\W*(?:(?:grand|sub|army|squad)[ -]?)?(?:totals?|sum|summe|gesamt|totaal|totalt)"
    r"(?: (?:army|cost|value|points|units|count|inches))*(?:\W*$|\s*[:=(–—-]?\s*\d|\s*[:=(])",
    re.IGNORECASE,
)
TITLE = re.compile(r"#{1,6} |//|==|=.*=$|--.*--$|~~.*~~$|\*{3}.*\*{3}$|.*:$")


def columns_of(cells: list[str]) -> dict[str, int]:
    """Where each column is, if this is a row of headings."""
    words = [_word(cell) for cell in cells]
    found: dict[str, int] = {}
    for column, names in RANKED.items():
        free = [(names.index(w), at) for at, w in enumerate(words) if w in names and at not in found.values()]
        if free:
            found[column] = min(free)[1]
    filled = sum(map(bool, cells))
    if "name" not in found and len(found) >= 2:
        # Names go under all sorts of headings, or none.
        others = [at for at in range(len(cells)) if at not in found.values()]
        if not others and len(found) > 2:
            raise invalid("No column holds the units’ names. Add one, headed Name.", "file")
        if others:
            found["name"] = next((at for at in others if cells[at]), others[0])
    if "name" not in found or any(cell[:1].isdigit() and len(cell) < 4 for cell in cells):
        return {}
    if len(found) < 2 and (filled > 1 or words[found["name"]] not in RANKED["name"][:5]):
        return {}
    for at in found.values():
        if words[at] and words.count(words[at]) > 1:
            raise invalid(f"Two columns are headed “{cells[at][:40]}”. Remove or rename one.", "file")
    return found


def check_total(army: ArmyList, place: str, stated: str) -> None:
    """A list's own total is the best sign that something was misread."""
    try:
        total = amount(stated)
    except Unreadable:
        return
    if total not in (army.cost, sum(unit.value for unit in army.units)):
        army.remarks.append(
            f"{place} gives a total of {inches(total)}, but the units read cost {inches(army.cost)}."
        )


def _word(cell: str) -> str:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tidy(cell[:60])).lower()
    if "total" not in text:
        text = re.sub(r"(?<=.)(?:[(\[].*|\b(?:each|ea|per \w+|in (?:inches|ü|u))\W*$|/ ?\w+$)", "", text)
    return " ".join(re.findall(r"[^\W_]+|#", text))
