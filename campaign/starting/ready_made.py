"""The ready-made campaigns of `ready_made.toml`, as the fields of `move-in`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from django.contrib.auth.models import User

from campaign.core.saved_rules import NewCampaignFields
from campaign.starting.storing import open_with_club
from factions.colours import PALETTE
from factions.models import Faction
from ledger.fields import Choice, Name
from ledger.models import Campaign
from playbook import presets

ON_THE_CARD = ("move", "armor", "deflection", "equipment", "specialties")


@dataclass(frozen=True)
class ReadyMade:
    key: str
    label: str
    name: str
    players: str
    about: str
    story: str
    club: Mapping[str, Any]

    @property
    def factions(self) -> list[Faction]:
        """Unstored, to draw."""
        return [
            Faction(name=each["name"], colour=PALETTE[each["colour"]], emblem=each["emblem"])
            for each in self.club["factions"]
        ]


@cache
def ready_made() -> dict[str, ReadyMade]:
    written = tomllib.loads((files("campaign.starting") / "ready_made.toml").read_text(encoding="utf-8"))
    return {
        key: ReadyMade(key, **each.pop("shown"), club=_club(each, written))
        for key, each in written["campaigns"].items()
    }


def _club(campaign: dict[str, Any], written: Mapping[str, Any]) -> dict[str, Any]:
    factions, ground = [], []
    for seat in campaign["factions"]:
        faction = {**written["every-faction"], **written["peoples"][seat.pop("people")], **seat}
        ground += [{**place, "owner": faction["name"]} for place in faction.pop("ground")]
        factions.append({**faction, "units": [_unit(row) for row in faction["units"]]})
    return {**campaign, "factions": factions, "battlefields": ground + campaign["battlefields"], "round": 1}


def _unit(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row of an army list, on a card that begins as the presets do."""
    card: dict[str, Any] = (presets.HERO if row.get("hero") else presets.MINIFIG)._asdict()
    card |= {name: row[name] for name in ON_THE_CARD if name in row}
    card["weapons"] = [
        presets.weapon(kind, row.get("size", 1))._replace(name=name)._asdict()
        for name, kind in row["weapons"].items()
    ]
    rest = {name: value for name, value in row.items() if name not in (*ON_THE_CARD, "weapons")}
    return rest | {"card": card}


class ReadyMadeFields(NewCampaignFields):
    campaign = Choice(list(ready_made()))
    name = Name(required=False, help_text="Left out, it has the name that it comes with.")


def start_ready_made(user: User, opening: Mapping[str, Any]) -> Campaign:
    """`opening` is the values of `ReadyMadeFields`."""
    chosen = ready_made()[opening["campaign"]]
    return open_with_club(user, {"name": chosen.name, **opening}, chosen.club, chosen.story)
