"""Which column of a table is which, and what a row's cells say."""

import re

from factions.lists.figures import BLANK, DIGIT, amount_or_none
from factions.lists.lines import BODY_STATS, PRICES, WEAPON_STATS, Doubt, Said, tidy
from factions.lists.phrases import ITS_ACTION_DIE, add_gear, add_role, in_cp, items_in, read_phrase
from playbook.refusal import invalid

# Where two headings could be the same column, the earlier wins.
HEADINGS = {
    "name": "name, unit name, names, unit, units, unit type, troop, troops, troop type, model, minifig, "
    "creation, item, type, description, einheit, nom, unité, nombre, unidad, naam, namn",
    "count": "count, qty, quantity, unit count, how many, number of units, no of units, # of units, amount, "
    "unit number, number, num, no, nr, #, n, x, copies, models, minifigs, figures, units, anzahl, menge, "
    "quantité, cantidad, aantal, antal",
    "size": "size, unit size, sz, inches, größe, grösse, groesse, taille, tamaño, grootte, storlek",
    "each": "each, unit value, unit cost, unit price",
    "worth": "value, unit inches, unit inch, ü, ű, u, ue, worth, val, wert, valeur, valor, waarde, värde",
    "price": "cost, price, points, pts, kosten, punkte, coût, coste",
    "total": "total, total value, total cost, total ü, total ű, total u, total points, total pts, total price, "
    "total unit inches, line total, row total, subtotal, sum, value total, cost total, ü total, summe, gesamt",
    "cp": "cp, total cp",
    "action": "action, action die, skill",
    "move": "move, movement, mv, speed",
    "armor": "armor, armour",
    "power": "power",
    "deflection": "deflection, has deflection",
    "weapons": "weapons, weapon, armament",
    "use": "use",
    "range": "range, rng",
    "damage": "damage, dmg",
    "equipment": "equipment, gear, wargear, items, loadout",
    "specialties": "specialties, specialty, specialities, speciality, special, abilities, special rules",
    "hero": "hero, is hero",
    "scout": "scout, is scout",
    "command_die": "command die, command, commander, command specialist",
    "role": "role, type, class, kind, category, unit type, unit",
    "notes": "notes, note, comments, comment, remarks, description",
}
RANKED = {column: names.split(", ") for column, names in HEADINGS.items()}
KNOWN = {name for names in RANKED.values() for name in names}
FIGURES = ("count", "size", *PRICES, "cp")
FOR_EACH = re.compile(r"\b(?:each|ea|per \w+)\b|/ ?\w+\W*$", re.I)
NO = (*BLANK, "no", "n", "false", "0", "none", "nein", "non")
SO = ("yes", "y", "x", "true", "1", "✓", "✔", "ja", "oui")


def columns_of(cells: list[str]) -> dict[str, int]:
    """Where each column is, if this is a row of headings."""
    if any(DIGIT.match(cell) and len(cell) < 4 for cell in cells):
        return {}
    words = [heading_word(cell) for cell in cells]
    found: dict[str, int] = {}
    for column, names in RANKED.items():
        free = [(names.index(w), at) for at, w in enumerate(words) if w in names and at not in found.values()]
        if free:
            found[column] = min(free)[1]
    figures = [column for column in found if column in FIGURES]
    if "name" not in found and len(figures) >= 2:
        # Names go under all sorts of headings, or none.
        others = [at for at in range(len(cells)) if at not in found.values()]
        if not others and len(found) > 2:
            raise invalid("No column holds the units’ names. Add one, headed Name.", "file")
        if others:
            found["name"] = next((at for at in others if cells[at]), others[0])
    if "name" not in found or len(found) < 2:
        return {}
    for column, at in found.items():
        if column in ("name", *FIGURES) and words[at] and words.count(words[at]) > 1:
            raise invalid(f"Two columns are headed “{cells[at][:40]}”. Remove or rename one.", "file")
    return found


def are_headings(cells: list[str]) -> bool:
    return all(heading_word(cell) in KNOWN and not DIGIT.search(cell) for cell in cells if cell)


def read_cells(cells: dict[str, str]) -> Said:
    """A row's cells, by column."""
    cells = {column: text for column, text in cells.items() if text not in BLANK}
    said = Said(cells.get("name") or cells.get("role", ""))
    for column, text in cells.items():
        if column == "cp" or (column in PRICES and re.search(r"cp\b", text, re.I)):
            said.unused.append(in_cp(re.sub(r"(?i) ?cp.*", "", text)))
        elif column in (*FIGURES, *BODY_STATS):
            said.put(column, text)
        elif column in WEAPON_STATS:
            said.arm(column, text)
        elif column in ("weapons", "equipment", "specialties", "notes"):
            add_gear(said, text, column)
        elif column == "role":
            for item in items_in(text):
                add_role(said, item)
        elif column != "name" and text.lower() not in NO:
            _mark(said, column, text)
    _read_name(said)
    return said


def _mark(said: Said, column: str, text: str) -> None:
    if column == "command_die":
        said.roles[column] = ITS_ACTION_DIE if text.lower() in SO else re.sub(r"^1?[dD]", "", text)
    elif text.lower() in (*SO, column):
        add_role(said, column)
    else:
        said.doubts.append(
            Doubt(f"“{text[:40]}” under {column.capitalize()} is neither yes nor no.", [column])
        )


def _read_name(said: Said) -> None:
    """A name's cell may hold what has no column: "Spearman x12", "Lady Stud (Hero)"."""
    inner = read_phrase(said.name)
    given = {"count": said.count, "size": said.figures.get("size", ""), "price": said.price}
    named = {"count": inner.count, "size": inner.figures.get("size", ""), "price": inner.price}
    clash = any(
        given[key] and named[key] and amount_or_none(given[key]) != amount_or_none(named[key])
        for key in given
    )
    figured = DIGIT.search(said.name) and (inner.figures or inner.stats or inner.unused)
    if inner.name and not clash and (figured or inner.roles):
        said.name = inner.name
        said.take(inner)
    elif (clash and figured) or (not said.count and (inner.bare or inner.doubts) and DIGIT.search(said.name)):
        said.doubts.append(
            Doubt(f"The figure in “{said.name[:40]}” was read as part of the name.", ["name", "count"])
        )


def heading_word(cell: str) -> str:
    """A heading in plain lower case, without its units or punctuation."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tidy(cell[:60])).lower()
    if "total" in text:
        return " ".join(re.findall(r"[^\W_]+", text))
    bare = re.sub(r"(?<=.)(?:[(\[].*|\b(?:each|ea|per \w+|in (?:inches|ü|u))\W*$|/ ?\w+$)", "", text)
    word = " ".join(re.findall(r"[^\W_]+|#", bare))
    if word in RANKED["worth"] + RANKED["price"]:
        return "cp" if re.search(r"\bcp\b", text) else "each" if FOR_EACH.search(text) else word
    return word
