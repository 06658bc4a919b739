"""The stat card's form: its fields, and from what is typed and ticked in them to `set-stat-card`."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.core.unit_rows import DICE
from factions.commands.stat_cards import MOST_LINES, SetStatCardFields, WeaponFields
from factions.models import StatCard
from ledger.fields import fields_of, read
from ledger.views.forms import command_form
from ledger.views.parsing import parse_form, parse_number
from ledger.views.submitting import Attempt
from playbook import presets
from playbook.refusal import Refusal, invalid

FORM = "card"
STATS = ("action", "move", "armor", "power")
ASKED = ("name", "size", "value", *STATS, "command_die", "scout", "deflection", "notes")
LISTS = ("equipment", "specialties")  # typed one to a line
WEAPON_PARTS = tuple(fields_of(WeaponFields))
BLANK_WEAPONS = 2
LARGEST_WEAPON = 100
LABELS = {"value": "Value, in Ü", "command_die": "Command die"}


@dataclass(frozen=True)
class WeaponRow:
    fields: dict[str, forms.BoundField]  # by part, and `remove`
    on_card: bool


def card_form(attempt: Attempt, card: StatCard) -> dict[str, Any]:
    """What the editor draws: the card's values, or what was typed if that was refused."""
    initial = {name: getattr(card, name) for name in ASKED}
    form = command_form(
        attempt, FORM, SetStatCardFields, ASKED, initial=initial, choices={"command_die": DICE}, labels=LABELS
    )
    form.fields["name"].required = True
    for name in STATS:
        form.fields[name].widget.attrs |= {"autocapitalize": "none", "autocomplete": "off"}
    for name in LISTS:
        lines = forms.CharField(initial="\n".join(getattr(card, name)), widget=forms.Textarea({"rows": 2}))
        form.add(f"lines.{name}", name.capitalize(), lines).help_text = "One to a line."
    size = forms.CharField(initial="2", widget=forms.TextInput({"inputmode": "numeric"}))
    form.add("weapon_size", "Their Size", size)

    sent = _rows_sent(attempt.posted) if form.is_bound else []
    rows = range(max(len(card.weapons) + BLANK_WEAPONS, max(sent, default=0) + 1))
    for row in rows:
        weapon = card.weapons[row] if row < len(card.weapons) else {}
        for part in WEAPON_PARTS:
            label = "Weapon" if part == "name" else part.capitalize()
            form.add(f"weapons.{row}.{part}", label, forms.CharField(initial=weapon.get(part, "")))
        form.add(f"weapons.{row}.remove", "Take it off the card", forms.BooleanField())
    return {
        "form": form,
        "lists": [form[f"lines.{name}"] for name in LISTS],
        "weapons": [
            WeaponRow(
                {part: form[f"weapons.{row}.{part}"] for part in (*WEAPON_PARTS, "remove")},
                on_card=row < len(card.weapons),
            )
            for row in rows
        ],
        "ticked": attempt.posted.getlist("add"),
        "small_arms": presets.FOR_MINIFIGS,
        "big_guns": presets.BY_SIZE,
    }


def read_card(posted: QueryDict) -> dict[str, Any]:
    """Every field of the card itself. A blank stat or list is cleared."""
    typed = parse_form(SetStatCardFields, posted)
    return {
        **{name: typed[name] for name in ASKED if name in typed},
        **{name: posted.get(name, "") for name in ("name", *STATS)},
        **{name: _lines(posted.get(f"lines.{name}", "")) for name in LISTS},
        "weapons": [*_typed_weapons(posted), *_ticked_weapons(posted)],
    }


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _rows_sent(posted: QueryDict) -> list[int]:
    return [row for row in range(MOST_LINES + BLANK_WEAPONS) if f"weapons.{row}.name" in posted]


def _typed_weapons(posted: QueryDict) -> list[dict[str, str]]:
    weapons = []
    for row in _rows_sent(posted):
        weapon = {part: posted.get(f"weapons.{row}.{part}", "").strip() for part in WEAPON_PARTS}
        if posted.get(f"weapons.{row}.remove") or not any(weapon.values()):
            continue
        if not weapon["name"]:
            raise invalid("Give this weapon a name.", f"weapons.{row}.name")
        try:
            weapons.append(read(WeaponFields, weapon))
        except Refusal as refusal:  # the command would count only the rows that are kept
            raise invalid(refusal.message, f"weapons.{row}.{refusal.field}") from None
    return weapons


def _ticked_weapons(posted: QueryDict) -> list[dict[str, str]]:
    weapons = []
    for kind in posted.getlist("add"):
        if kind not in presets.FOR_MINIFIGS and kind not in presets.BY_SIZE:
            raise invalid("That is not one of the ready-made weapons. Pick again.", "add")
        size = _weapon_size(posted) if kind in presets.BY_SIZE else 1
        weapons.append(presets.weapon(kind, size)._asdict())
    return weapons


def _weapon_size(posted: QueryDict) -> int:
    size = parse_number(posted.get("weapon_size", ""), "weapon_size")
    if size % 1 or not 1 <= size <= LARGEST_WEAPON:
        raise invalid(f"A weapon’s Size is a whole number from 1 to {LARGEST_WEAPON}.", "weapon_size")
    return int(size)
