"""A club of six Factions that plays by real commands, for as many battles as a benchmark wants."""

from random import Random
from typing import Any

from django.contrib.auth.models import User

from factions.models import Battlefield, Faction, Unit
from factions.seating import seat
from ledger import gateway, work
from ledger.models import Campaign

FACTIONS = ("lions", "dragons", "ninjas", "pirates", "rangers", "robots")
TROOPS = 49  # and a Hero each: 300 living units
SETTINGS = {"start_budget": 60, "base_income": 6, "base_capacity": 30, "offensives_per_round": 2}


def account(name: str) -> User:
    return User.objects.get_or_create(username=name)[0]


class Club:
    """Each Faction's player has its key for a name."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.gm = account("gm")
        self.players = {key: account(key) for key in FACTIONS}

    @classmethod
    def found(cls, name: str) -> "Club":
        club = cls(gateway.open_campaign(account("gm"), name, SETTINGS))
        for key in FACTIONS:
            club.do("found-faction", name=key.title(), headquarters=f"{key.title()} Keep")
            club.do("add-battlefield", name=f"{key.title()} March", owner=key, production=1, fortification=1)
            seat(club.campaign, club.players[key], "player", [key])
            club.do("introduce-hero", faction=key, name=f"{key.title()} Captain")
            club.recruit(key)
        club.do("start-campaign")
        return club

    def do(self, type: str, **fields: Any) -> list[str]:
        """As the Faction's player, or else as the GM."""
        user = self.players.get(fields.get("faction", ""), self.gm)
        entry = gateway.run(self.campaign.slug, user, type, fields)
        self.campaign.refresh_from_db()
        if self.campaign.pending:
            work.catch_up(self.campaign.pk)
            self.campaign.refresh_from_db()
        return list(entry.created)

    def troops(self, faction: str) -> list[str]:
        living = Unit.objects.filter(faction=self.faction(faction), gone="", hero=False)
        return list(living.order_by("pk").values_list("key", flat=True))

    def faction(self, key: str) -> Faction:
        return Faction.objects.get(campaign=self.campaign, key=key)

    def recruit(self, faction: str) -> None:
        if lacking := min(TROOPS - len(self.troops(faction)), int(self.faction(faction).budget)):
            self.do("recruit", faction=faction, name=f"{faction.title()} Trooper", count=lacking)

    def holders(self) -> list[str]:
        holding = Faction.objects.filter(campaign=self.campaign, holds_offensive=True)
        return list(holding.order_by("position").values_list("key", flat=True))

    def fight(self, offensive: str) -> None:
        """An Assault or a raid, with losses on both sides. Outposts change hands; Headquarters hold."""
        dice = Random(self.campaign.battles_declared)
        ground = Battlefield.objects.filter(campaign=self.campaign).exclude(owner__key=offensive)
        place, defender = dice.choice(list(ground.order_by("pk").values_list("key", "owner__key")))
        kind = dice.choice(["assault", "assault", "raid"])
        sent, garrison = self.troops(offensive)[: dice.randint(6, 12)], self.troops(defender)[:8]
        self.do("declare-offensive", faction=offensive, kind=kind, battlefield=place)
        self.do("muster", faction=offensive, units=[f"{offensive}-captain", *sent])
        self.do("muster", faction=defender, garrison=garrison)
        self.do("close-muster", force=True)
        taken = kind == "assault" and place.endswith("march") and dice.random() < 0.5
        fallen = sent[: dice.randint(1, 3)] + garrison[: dice.randint(1, 3)]
        self.do(
            "report-result",
            faction=offensive,
            casualties=[{"unit": key, "fate": "destroyed"} for key in fallen],
            conceded=[defender if taken else offensive],
            story="The line bent at the gate, and bricks flew far into the evening.",
        )
        self.do("confirm-result", faction=defender)
        if taken:
            self.do("claim-battlefield", faction=offensive, choice="keep")

    def play_to(self, battles: int) -> None:
        """Whole rounds of two battles. It stops as the next round's offensive phase opens."""
        while self.campaign.battles_declared < battles:
            for key in self.holders():
                self.fight(key)
            for key in FACTIONS:
                self.recruit(key)
            self.do("close-development")
