"""A seeded player that gives plausible commands, legal or not, for property tests."""

import random
from decimal import Decimal

from battles.forces import available_units, claimable_loot
from battles.models import Battle, Waiver
from battles.second_muster import may_muster_again
from battles.selectors import fighting, muster_debts, open_battles, parties, prisoners_at_stake
from campaign.core.rounds import holders_of_offensives
from factions import selectors
from factions.models import Battlefield, Loot, Status, Unit
from factions.stat_cards import cards_of
from playbook.development import alert_price
from playbook.refusal import Refusal
from tablegames.games import games

NAMES = ["Spear", "Knight", 'Åsa\'s "Ü" & Sons/6H', "=1+1", "<img src=x>", "[url=x]龍[/url]", "龍", "Prize"]
SIDES = ["attacker", "defender", "meddler"]


class RandomPlayer:
    def __init__(self, war, seed):
        self.war, self.random = war, random.Random(seed)

    def play(self, moves):
        """Make this many moves that are not refused."""
        while moves:
            type, fields = self.move()
            try:
                self.war.do(type, **fields)
                moves -= 1
            except Refusal:
                pass

    def move(self):
        """A command and its fields, for the campaign as it stands."""
        self.books = self.war.books
        self.factions = selectors.factions(self.books)
        battles = open_battles(self.books)
        if len(self.factions) < 3:
            return self.founding()
        if self.odds(0.06):
            return self.pick([self.ruling, self.ruling, self.edit])()
        if self.odds(0.04):
            return self.carding(self.pick(self.factions))
        if self.odds(0.04):
            return "take-back", {"faction": self.key(self.factions)}
        if self.books.campaign.round and self.odds(0.03 if battles else 0.12):
            return self.club_move()
        if self.odds(0.09):
            return self.goods_move()
        if battles and (not holders_of_offensives(self.books) or self.odds(0.8)):
            battle = self.pick(battles)
            type, fields = getattr(self, f"in_{battle.phase}")(battle)
            return type, {"battle": battle.key, **fields}
        return self.gm_move() if self.odds(0.08) else getattr(self, f"in_{self.books.campaign.phase}")()

    def odds(self, chance):
        return self.random.random() < chance

    def pick(self, options):
        return self.random.choice(list(options))

    def some(self, options, chance=0.5):
        return [each for each in options if self.odds(chance)]

    def key(self, rows):
        return self.pick([row.key for row in rows] or ["nothing"])

    def small(self, most=3):
        return self.random.randint(0, most)

    def founding(self):
        figures = {
            "glory": self.small(6),
            "sacrifice": self.small(6),
            "alert": 1 + self.small(2),
            "budget": 60,
            "npc": len(self.factions) >= 3 and self.odds(0.3),
        }
        return "found-faction", {"name": self.pick(NAMES), "headquarters": self.pick(NAMES), **figures}

    def goods_move(self):
        """G1 to G3, X1, X2. The goal is out of reach, so that the game goes on."""
        campaign, faction, to = self.books.campaign, self.pick(self.factions), self.pick(self.factions)
        counter = self.pick([None, *(each["key"] for each in campaign.counters * 3)])
        earned = {"per_round": self.small(2), "per_victory": self.small(2)}
        keys = [each.key for each in self.some(self.factions, 0.7) if not each.retired]
        teams = [{"name": name, "factions": keys[at::2]} for at, name in enumerate(NAMES[2:4]) if keys[at::2]]
        goal = {"at_least": 10**6, "last_round": campaign.round + 100}
        deal = {"faction": faction.key, "to": to.key, "give": self.terms(faction), "get": self.terms(to)}
        return self.pick(
            [
                *[("grant", {"faction": faction.key, "reason": self.pick(NAMES), **self.granted(faction)})]
                * 2,
                *[("strike-deal", deal)] * 4,
                ("set-counter", {"counter": counter, "name": self.pick(NAMES), **earned}),
                ("set-teams", {"teams": teams}),
                self.pick(
                    [
                        ("set-goal", dict(self.some(goal.items()))),
                        ("set-ranking", {"ranking": self.pick(list(campaign.rankings)[-3:])}),
                    ]
                ),
            ]
        )

    def granted(self, faction):
        units = [{"name": self.pick(NAMES), "count": 2, "size": 2}, {"name": self.pick(NAMES), "hero": True}]
        units += [{"stat_card": card.key} for card in cards_of(self.books, faction)[:1]]
        goods = {
            **{name: self.small(4) - 1 for name in ("budget", "glory", "sacrifice")},
            "alert": self.pick([-1, 1]) if faction.alert > 1 else 1,
            "counters": {each["key"]: self.small() - 1 for each in self.books.campaign.counters},
            "units": self.some(units),
            "loot": [{"name": self.pick(NAMES), "value": self.small()}],
        }
        return dict(self.some(goods.items(), 0.4))

    def terms(self, faction):
        """Mostly what it could give."""
        books = self.books
        things = {
            "units": selectors.army(books, faction)[-4:],
            "loot": [each for each in selectors.loot(books) if each.owner == faction],
            "prisoners": [each for each in selectors.prisoners(books) if each.held_at.owner == faction],
            "battlefields": [
                each for each in selectors.battlefields_of(books, faction) if not each.is_headquarters
            ],
        }
        terms = {
            "budget": self.pick([0.25, 2, faction.budget]),
            **{name: self.small(getattr(faction, name)) for name in ("glory", "sacrifice")},
            "counters": {key: self.small(count) for key, count in sorted(faction.counters.items())},
            **{name: [row.key for row in self.some(rows)] for name, rows in things.items()},
        }
        return dict(self.some(terms.items(), 0.6))

    def carding(self, faction):
        own, cards = {"faction": faction.key}, cards_of(self.books, faction)
        face = {
            "value": self.pick([0.5, 1, 2]),
            "scout": self.odds(0.2),
            "armor": self.pick(NAMES),
            "weapons": [{"name": name, "use": "3", "notes": name} for name in self.some(NAMES, 0.2)],
            "equipment": self.some(NAMES, 0.2),
        }
        if not cards:
            return "set-stat-card", {**own, "name": self.pick(NAMES), **face}
        card, unit = self.key(cards), self.key(selectors.army(self.books, faction))
        return self.pick(
            [
                ("set-stat-card", {**own, "stat_card": card, **dict(self.some(face.items()))}),
                ("edit", {"unit": unit, "stat_card": self.pick([card, card, None])}),
                ("discard-stat-card", {**own, "stat_card": card}),
            ]
        )

    def recruiting(self, faction):
        if (cards := cards_of(self.books, faction)) and self.odds(0.4):
            row = {"stat_card": self.key(cards), "count": 1 + self.small(1)}
            type, fields = self.pick([("recruit", row), ("recruit-list", {"units": [row]})])
            return type, {"faction": faction.key, **fields}
        size = self.pick([0, 1, 1, 1, 2, 3])
        figures = {"count": 1 + self.small(2), "size": size, "value": size or Decimal("0.75")}
        traits = {"command_die": self.pick([None, 6, 12]), "scout": self.odds(0.2)}
        name = self.pick(NAMES)
        if traits == {"command_die": None, "scout": False}:
            rows = [
                {"name": name, **figures},
                {"name": name, "card": {"move": '7"', "weapons": [{"name": "Axe"}]}},
            ]
            return "recruit-list", {"faction": faction.key, "units": rows[: 1 + size % 2]}
        return "recruit", {"faction": faction.key, "name": name, **figures, **traits}

    def gm_move(self):
        faction, keys = self.key(self.factions), [each.key for each in self.factions]
        place = {"name": self.pick(NAMES), "owner": self.pick([None, faction]), "production": self.small()}
        purchase = {"type": "recruit", "faction": faction, "name": "Pair"}
        return self.pick(
            [
                self.founding(),
                ("add-battlefield", place),
                ("change-settings", {"settings": {"offensives_per_round": 1 + self.small(1)}}),
                ("set-ranking", {"ranking": self.pick(["glory", "army"])}),
                ("set-table-rules", {"game": self.pick(games())}),
                self.profile(),
                ("set-away", {"faction": faction, "away": self.odds(0.4)}),
                ("set-order", {"factions": self.random.sample(keys, len(keys))}),
                ("batch", {"commands": [purchase, purchase]}),
                *self.some([("retire-faction", {"faction": faction})], 0.8),
            ]
        )

    def club_move(self):
        """F1 to F5."""
        faction, holder = self.key(self.factions), self.key(holders_of_offensives(self.books))
        absent = [
            each.key for each in self.some(self.factions, self.pick([0.3, 0.3, 0.9])) if not each.retired
        ]
        return self.pick(
            [
                ("move-offensive", {"to": faction}),
                ("move-offensive", {"to": faction, "faction": holder}),
                *[("set-attendance", {"absent": absent})] * 2,
                ("set-npc", {"faction": faction, "npc": self.odds(0.6)}),
                ("change-settings", {"settings": self.club_rules()}),
            ]
        )

    def club_rules(self):
        lists = ("spotlight_prices", "production_prices", "fortification_prices", "alert_prices")
        return {
            **{name: [self.small() for _ in range(self.small())] for name in lists},
            "victory_glory": self.small(2),
            "bricks_by_hand": self.odds(0.5),
            "absent_ground_safe": self.odds(0.4),
        }

    def profile(self):
        game, faction = self.pick(games().values()), self.pick(self.factions)
        line, units = self.pick(game.starters), [self.key(selectors.army(self.books, faction))]
        profile = {"kind": line.kind, "profile": line.profile}
        return "set-profile", {"faction": faction.key, "game": game.key, "units": units, **profile}

    def edit(self):
        if (fought := self.books.find(Battle, confirmed=True)) and self.odds(0.4):
            return "date-battle", {"battle": self.key(fought), "played_on": self.pick([None, "2026-04-01"])}
        if self.odds(0.25):
            return "edit", {
                "battlefield": self.key(self.books.find(Battlefield)),
                "facilities": self.some(NAMES, 0.15),
            }
        if self.odds(0.4) and (heroes := self.books.find(Unit, gone="", hero=True)):
            hero = next((each for each in heroes if each.honours), self.pick(heroes))
            if hero.honours and self.odds(0.7):
                return "withdraw-honour", {"unit": hero.key, "honour": self.pick(hero.honours)}
            return "award-honour", {"unit": hero.key, "honour": self.pick(NAMES)}
        kind, rows = self.pick([("faction", self.factions), ("unit", selectors.living_units(self.books))])
        return "edit", {kind: self.key(rows), "name": self.pick(NAMES), "notes": self.pick(NAMES)}

    def ruling(self):
        books, place = self.books, self.pick([None, self.key(self.books.find(Battlefield))])
        owner = self.pick([None, self.key(self.factions)])
        kind, rows, figures = self.pick(
            [
                (
                    "faction",
                    self.factions,
                    {"budget": self.small(40), "glory": self.small(), "alert": 1 + self.small()},
                ),
                ("faction", self.factions, {"sacrifice": self.small(9), "headquarters": place}),
                ("battlefield", books.find(Battlefield), {"owner": owner, "production": self.small()}),
                ("unit", books.find(Unit), {"held_at": place, "destroyed": self.odds(0.3), "owner": owner}),
                ("loot", books.find(Loot), {"at": place, "lost": self.odds(0.3), "value": 2}),
            ]
        )
        return "ruling", {"reason": "Chance", kind: self.key(rows), **dict(self.some(figures.items(), 0.6))}

    def in_setup(self):
        if self.odds(0.03):
            return "remove-faction", {"faction": self.key(self.factions)}
        faction = min(self.factions, key=lambda each: len(selectors.army(self.books, each)))
        army = selectors.army(self.books, faction)
        if not any(unit.hero for unit in army):
            return "introduce-hero", {"faction": faction.key, "name": self.pick(NAMES)}
        start = {"round": self.pick([2, 7]), "offensive": self.key(self.factions)} if self.odds(0.5) else {}
        return self.recruiting(faction) if len(army) < 5 else ("start-campaign", start)

    def in_offensive(self):
        faction = self.key(holders_of_offensives(self.books))
        if self.odds(0.08):
            return "pass-offensive", {"faction": faction}
        target = {
            "kind": self.pick(["assault", "raid"]),
            "battlefield": self.key(self.books.find(Battlefield)),
        }
        if self.odds(0.3):
            prize = {"prize": self.pick(NAMES), "defender": self.pick([None, self.key(self.factions)])}
            prize["shipment"] = bool(prize["defender"]) and self.odds(0.6)
            sought = self.pick([prize, {"prisoner": self.key(selectors.prisoners(self.books))}])
            target = {"kind": "quest", "place": self.pick(NAMES), "level": 1 + self.small(1), **sought}
        return "declare-offensive", {"faction": faction, **target}

    def in_muster(self, battle):
        here, anyone = parties(self.books, battle), self.pick(self.factions)
        if asking := [party for party in here if party.asked]:
            return self.approval(battle, self.pick(asking))
        if not battle.defender and self.odds(0.1):
            return "set-locals", {"value": self.small(6), "loot_in_use": self.some(["prize"])}
        undecided = [faction for faction, owes in muster_debts(self.books, battle).items() if "side" in owes]
        if undecided and self.odds(0.6):
            return "choose-side", {"faction": self.key(undecided), "side": self.pick([*SIDES, "out"])}
        if self.odds(0.15):
            fallen = self.key(unit for unit in selectors.army(self.books, anyone) if unit.defeated)
            return self.pick(
                [
                    ("choose-side", {"faction": anyone.key, "side": self.pick([*SIDES, "out"])}),
                    ("revive-hero", {"faction": anyone.key, "unit": fallen}),
                    ("set-locals", {"value": self.small(6)}),
                    ("call-off", {"faction": battle.offensive.key}),
                ]
            )
        owing = [party for party in here if party.fights and not party.mustered]
        if not owing or self.odds(0.15):
            return "close-muster", {"force": self.odds(0.8)}
        return self.mustering(battle, min(owing, key=lambda party: not battle.is_led_by(party.faction)))

    def mustering(self, battle, party):
        faction, leads = party.faction, battle.is_led_by(party.faction)
        units = available_units(self.books, battle, faction)
        if battle.escapade and not any(unit.hero for unit in units):
            fallen = [unit for unit in selectors.army(self.books, faction) if unit.defeated]
            if fallen:
                return "revive-hero", {"faction": faction.key, "unit": self.key(fallen)}
            return "introduce-hero", {"faction": faction.key, "name": self.pick(NAMES)}
        largest = self.pick([1, faction.alert])
        fitting = [unit for unit in units if unit.size <= largest]
        keys = [unit.key for unit in fitting if self.odds(0.9 if unit.hero else 0.7 if leads else 0.2)]
        cut = self.small(len(keys)) if faction == battle.defender else 0
        return "muster", {"faction": faction.key, "garrison": keys[:cut], "units": keys[cut:]}

    def approval(self, battle, party):
        lead = battle.lead_of(party.asked)
        return "approve-ally", {"faction": lead.key, "ally": party.faction.key, "approved": self.odds(0.8)}

    def in_deployment(self, battle):
        if (able := may_muster_again(self.books, battle)) and self.odds(0.7):
            return self.mustering_again(battle, self.pick(able))
        typed = {battle.offensive.key: 4} if self.odds(0.5) else {}
        return self.pick(
            [("roll-tactics", {"rolls": typed}), *[("begin-combat", {})] * 2, self.report(battle)]
        )

    def mustering_again(self, battle, faction):
        [first] = [party.fighters for party in fighting(self.books, battle) if party.faction == faction]
        posts = {"units": [], "garrison": []}
        for each in first:
            if each.command_die or each.scout or each.hero or self.odds(0.7):
                posts["garrison" if each.garrison else "units"].append(each.key)
        there = {each.key for each in first}
        fresh = [unit.key for unit in available_units(self.books, battle, faction) if unit.key not in there]
        posts["units" if posts["units"] else "garrison"] += self.some(fresh, 0.3)
        return "counter-muster", {"faction": faction.key, **posts}

    def in_combat(self, battle):
        here = fighting(self.books, battle)
        if asking := [party for party in here if party.asked and self.odds(0.7)]:
            return self.approval(battle, asking[0])
        others = [party for party in here if not battle.is_led_by(party.faction) and self.odds(0.6)]
        faction = {"faction": self.pick(others or here).faction.key}
        return self.pick(
            [
                ("record-casualties", {"casualties": self.casualties(here)}),
                ("record-casualties", {"casualties": self.casualties(here), "locals_lost": self.small(1)}),
                ("spend-bennies", {"faction": self.pick(battle.bennies or ["locals"])}),
                ("betray", faction),
                ("choose-side", {**faction, "side": self.pick(SIDES)}),
                ("declare-losing-battle", {**faction, "suicide_run": self.odds(0.5)}),
                self.report(battle),
                *self.some([("concede", faction), ("reopen-muster", {})], 0.25),
            ]
        )

    def casualties(self, here):
        struck = []
        for party in here:
            enemies = [other.faction.key for other in here if other.side != party.side]
            for unit in self.some(party.fighters, 0.45):
                fate = self.pick(["destroyed", "withdrawn", "active", *(["captured"] * 2 if enemies else [])])
                by = self.pick(enemies) if fate in ("destroyed", "captured") and enemies else None
                struck.append({"unit": unit.key, "fate": fate, "by": by, "damage": max(unit.size - 1, 0)})
        return struck

    def report(self, battle):
        here = fighting(self.books, battle)
        keys = [party.faction.key for party in here]
        items = [
            key
            for key, item in claimable_loot(self.books, battle).items()
            if not item.bearer or self.odds(0.5)
        ]
        extras = {
            "sides": {self.pick(keys): self.pick(SIDES)},
            "suicide_runs": [self.pick(keys)],
            "glory_to": {self.pick(keys): [self.pick(keys)]},
            "treasure": {self.pick(keys): self.small()},
            "resources": {self.pick(keys): 1},
            "bricks": {self.pick(keys): {"glory": self.small(), "sacrifice": self.small()}},
            "wrecked": 1,
            "fortification_destroyed": True,
            "story": self.pick(NAMES),
            "played_on": "2026-03-14",
        }
        return "report-result", {
            "faction": self.pick([None, *keys]),
            "casualties": self.casualties(here),
            "conceded": self.some(keys, 0.35),
            "loot": {key: self.pick([None, *keys, *keys]) for key in self.some(items, 0.9)},
            "prisoners": {
                unit.key: self.pick(keys) for unit in self.some(prisoners_at_stake(self.books, battle))
            },
            **dict(self.some(extras.items(), 0.25)),
        }

    def in_spoils(self, battle):
        if battle.victor:
            choice = self.pick(["keep", "keep", "pillage", "abandon", "burn"])
            return "claim-battlefield", {"faction": battle.victor.key, "choice": choice}
        return self.report(battle) if self.odds(0.2) else ("confirm-result", {})

    def in_development(self):
        books, faction = self.books, self.pick(self.factions)
        if urgent := self.some(self.rare_moves(), 0.15):
            return self.pick(urgent)
        army, place = selectors.army(books, faction), self.key(selectors.battlefields_of(books, faction))
        unit, other = self.key(army), self.key(self.factions)
        item = self.key(each for each in selectors.loot(books) if each.owner == faction)
        captive = self.key(each for each in selectors.prisoners(books) if each.held_at.owner == faction)
        glory = self.small(price := alert_price(faction.alert, books.settings))
        type, fields = self.pick(
            [
                *[self.recruiting(faction)] * 3,
                ("upgrade-unit", {"unit": unit, "value": 2, "size": 2}),
                ("give", {"to": other, **self.pick([{"unit": unit}, {"loot": item}])}),
                ("release-prisoner", {"unit": captive}),
                ("store", {"battlefield": place, **self.pick([{"prisoner": captive}, {"loot": item}])}),
                ("cash-loot", {"loot": item}),
                ("enlist", self.pick([{"prisoner": captive}, {"loot": item, "size": self.small()}])),
                ("spotlight-battlefield", {"name": self.pick(NAMES)}),
                (self.pick(["add-production", "fortify"]), {"battlefield": place}),
                ("raise-alert", {"glory": glory, "sacrifice": price - glory}),
                ("finish-development", {}),
                *self.some([("dismiss-unit", {"unit": unit})], 0.4),
            ]
        )
        return ("close-development", {}) if self.odds(0.12) else (type, {"faction": faction.key, **fields})

    def rare_moves(self):
        """Moves whose moment is too rare to be hit upon."""
        for unit in selectors.living_units(self.books):
            if unit.damage:
                yield "repair-unit", {"faction": unit.faction.key, "unit": unit.key}
            for honour in unit.honours:
                yield "withdraw-honour", {"unit": unit.key, "honour": honour}
        for place in self.books.find(Battlefield, owner_id__isnull=False):
            if place.disrupted:
                yield "remobilize", {"faction": place.owner.key, "battlefield": place.key}
        for item in selectors.loot(self.books):
            if item.owner:
                ground = selectors.battlefields_of(self.books, item.owner)
                yield "cash-loot", {"faction": item.owner.key, "loot": item.key}
                yield "store", {"faction": item.owner.key, "loot": item.key, "battlefield": self.key(ground)}
                heroes = [unit.key for unit in selectors.army(self.books, item.owner) if unit.hero]
                bearer = self.pick([None, *heroes * 3])
                yield from [("bear-loot", {"faction": item.owner.key, "loot": item.key, "unit": bearer})] * 3
        for unit in selectors.prisoners(self.books):
            if not unit.hero and self.odds(0.3):
                yield "enlist", {"faction": unit.held_at.owner.key, "prisoner": unit.key}


class LenientPlayer(RandomPlayer):
    """Also does what a GM does to let a table play on (S7), and passes the tracker's turn."""

    def move_among(self, wanted):
        """A move, drawn a few times over in the hope of one of these commands or fields."""
        drawn = [self.move() for _ in range(3 if wanted else 1)]
        if wanted and self.books.campaign.round and not open_battles(self.books):
            drawn += [self.gm_move(), self.gm_move()]
        return next(((type, fields) for type, fields in drawn if wanted & {type, *fields}), drawn[0])

    def gm_move(self):
        return ("remark", {"text": self.pick(NAMES)}) if self.odds(0.15) else super().gm_move()

    def in_offensive(self):
        type, fields = super().in_offensive()
        if type == "declare-offensive" and self.odds(0.25):
            fields["waive"] = self.some(Waiver.values)
        return type, fields

    def club_move(self):
        if away := [each for each in self.factions if each.status == Status.AWAY and self.odds(0.5)]:
            return "set-away", {"faction": self.key(away), "away": False, "at_once": True}
        return super().club_move()

    def in_combat(self, battle):
        if self.odds(0.1):
            return "pass-turn", self.pick([{}, {"turn": battle.turn_number}])
        return super().in_combat(battle)
