"""A campaign's house rules."""

from collections.abc import Mapping
from typing import Any

from campaign.commands.base import BETWEEN, BetweenCommand
from ledger.books import Books
from ledger.commands import CommandFields
from ledger.fields import Fields, Flag, Inches, Level, Several, Share, Whole
from ledger.snapshots import plain
from playbook.settings import Settings
from playbook.words import listed

MOST_PRICES = 100


def _about(rule: str, meaning: str) -> dict[str, Any]:
    return {"required": False, "help_text": f"{meaning} ({rule})."}


def _prices(meaning: str) -> Several:
    return Several(child=Whole(), max_length=MOST_PRICES, **_about("F4", meaning))


class SettingsFields(Fields):
    start_budget = Inches(**_about("S1", "Ü that a new Faction starts with"))
    start_alert = Level(**_about("S1", "A new Faction's Alert"))
    start_production = Level(**_about("S1", "Production of a new Faction's HQ"))
    start_fortification = Level(**_about("S1", "Fortification of a new Faction's HQ"))
    hero_cost = Inches(**_about("H1", "Ü to introduce a Hero"))
    revive_cost = Inches(**_about("H1", "Ü to revive a Hero"))
    locals_per_level = Inches(**_about("O5", "Ü of locals for each level of a quest"))
    loss_steps = Several(
        child=Share(), max_length=100, **_about("P5", "Shares of a force whose loss earns a brick")
    )
    treasure_share = Share(**_about("P7", "Share of a Budget at stake when its HQ is targeted"))
    resource_value = Inches(**_about("P8", "Ü for each resource claimed or Facility pillaged"))
    offensives_per_round = Whole(1, **_about("O1", "Offensives in a round: one for each table"))
    base_income = Inches(**_about("V1", "Ü that every Faction gains each round"))
    income_per_production = Inches(**_about("V1", "Ü more for each working Facility"))
    base_capacity = Inches(**_about("V2", "Ü that any Faction may spend on units in a round"))
    capacity_per_production = Inches(**_about("V2", "Ü more for each working Facility"))
    spotlight_cost = Whole(**_about("V3", "Glory for a new Battlefield, times the Battlefields held"))
    production_cost = Whole(**_about("V3", "Glory for a Facility, times the new Production"))
    remobilize_cost = Whole(**_about("V3", "Glory to remobilize a disrupted Facility"))
    fortification_cost = Whole(**_about("V4", "Sacrifice for a Fortification, times the new level"))
    alert_cost = Whole(**_about("V5", "Bricks for a level of Alert, times the new level"))
    enlist_share = Share(**_about("A4", "Share of a prisoner's value that enlisting it costs"))
    alert_limits_size = Flag(**_about("M5", "No unit sent is larger than its Faction's Alert"))
    alert_limits_value = Flag(**_about("V2", "No unit built is worth more than its Faction's Alert"))
    spotlight_prices = _prices("Glory for a new Battlefield, by how many are held, from 1 up")
    production_prices = _prices("Glory for each level of Production, from 1 up")
    fortification_prices = _prices("Sacrifice for each level of Fortification, from 1 up")
    alert_prices = _prices("Bricks for each level of Alert, from 1 up")
    victory_glory = Whole(**_about("F4", "Glory for the victor of a battle"))
    bricks_by_hand = Flag(**_about("F5", "Players may name the bricks that a battle earned"))
    absent_ground_safe = Flag(**_about("F2", "An absent Faction cannot be targeted"))


class ChangeSettingsFields(CommandFields):
    settings = SettingsFields()


@BetweenCommand("change-settings", ChangeSettingsFields, BETWEEN, gm=True)
def change_settings(books: Books, settings: dict[str, Any]) -> str:
    """Change some settings, from now on."""
    new = _changed(books.settings, plain(settings))
    changes = differences(books.settings, new)
    books.campaign.settings = books.campaign.settings | new
    return (
        f"The house rules changed: {listed(changes)}."
        if changes
        else "The house rules were left as they were."
    )


def _changed(settings: Settings, given: Mapping[str, Any]) -> dict[str, Any]:
    old = plain(vars(settings))  # an older campaign stores none of the newer settings
    return {name: value for name, value in given.items() if value != old.get(name)}


def differences(settings: Settings, given: Mapping[str, Any]) -> list[str]:
    """“hero cost from 2 to 3”, for each of the given settings that differs."""
    old, new = plain(vars(settings)), _changed(settings, given)
    return [f"{name.replace('_', ' ')} from {_shown(old.get(name))} to {_shown(new[name])}" for name in new]


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(str, value))})" if value else "none"
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
