"""One of everything that the API can name, with a campaign stopped at each moment of a round."""

import re
from datetime import date, timedelta
from io import BytesIO

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.core.saved_rules import save_rules
from tablegames.games import games
from tablegames.models import Army, Skirmish
from tablegames.skirmishes.joining import token_of
from tests.support.fuzz_examples import DEAL, EXAMPLES, ONE_BATTLE, ORDERS, PASSWORD
from tests.support.moments import an_assault
from tests.support.war import War

SOON = str(date.today() + timedelta(days=30))


def photo():
    Image.new("RGB", (12, 8), "red").save(saved := BytesIO(), "JPEG")
    return saved.getvalue()


def last_part(address):
    return address.rstrip("/").rpartition("/")[2]


def moments(war):
    for name, home, troops, hero in [
        ("Lions", "Lion Keep", "Spear", "Leona"),
        ("Dragons", "Ash Hold", "Axe", "Cinder"),
        ("Ninjas", "Dojo", "Shade", "Kai"),
    ]:
        war.found(name, home, troops, 3, hero, glory=9, sacrifice=9, alert=2)
    war.do("recruit", faction="lions", name="Wagon", size=2, value=3, command_die=6)
    war.do("add-battlefield", name="Ford", owner="lions")
    yield "setup"
    war.do("start-campaign")
    yield "offensive"
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    war.do("muster", faction="lions", units=["leona"])
    yield "quest"
    war.do("undo")
    war.do("undo")
    yield from an_assault(war)


class World:
    """Real values: `places` for a path's blanks, and by a field's name, `words` for text and `wholes` for the rest.

    `examples` are whole bodies, by operation. `pages` have forms that a walk, which opens each route once, would miss.
    """

    def __init__(self):
        self.gm = User.objects.create_superuser("gm", password=PASSWORD)
        self.places, self.examples, self.pages = {}, dict(EXAMPLES), []
        self.wholes = {
            "lines": [],
            "face": [],
            "commands": [[{"type": "recruit", "faction": "lions", "name": "Bow"}], [{"type": "undo"}]],
        }
        self.words = {
            "faction": ["lions", "lions", "lions", "dragons", "ninjas"],
            "battlefield": ["lion-keep", "ford", "ash-hold"],
            "unit": ["wagon", "leona", "spear-1", "spear-2", "axe-1"],
            "battle": ["battle-1"],
            "ally": ["ninjas"],
            "to": ["dragons"],
            "loot": ["gem"],
            "game": list(games()),
            "deck": ["ninjas", "islanders"],
            "opponent": ["ann", "computer"],
            "username": ["bob", "ann"],
            "side": ["red", "blue"],
            "piece": ["red-1", "blue-1"],
            "colour": ["#aa2200"],
            "time_zone": ["Europe/London"],
            "date": [SOON],
            "played_on": ["2020-01-01"],
            "time": ["19:00"],
            "ready_made": [],
            "action": [action.key for game in games().values() for action in game.actions[:3]] + ["end-turn"],
            "token": [],
            "dice": ["2d6+1"],
            "host": ["gm"],
        }
        for like, names in {
            "faction": "factions owner defender by conceded suicide_runs welcome",
            "battlefield": "at held_at",
            "unit": "units garrison prisoner hero",
            "deck": "opponent_deck",
        }.items():
            self.words |= dict.fromkeys(names.split(), self.words[like])
        self._campaigns()
        self._forum_battle()
        self._single_battles()
        self._empty_campaign()
        self._table_games()
        self._duels()

    def ask(self, route, body=None, client=None, method="post"):
        send = getattr(client or self.client, method)
        answer = send(f"/api/v1/{route}", body or {}, content_type="application/json")
        assert answer.status_code < 300, (route, answer.content)
        return answer.json()

    def upload(self, route, name="photos"):
        answer = self.client.post(f"/api/v1/{route}", {name: SimpleUploadedFile("a.jpg", photo())})
        assert answer.status_code < 300, (route, answer.content)
        return answer.json()

    def add(self, family, **blanks):
        self.places.setdefault(family, []).append(blanks)

    def places_for(self, path):
        """Ways to fill in an OpenAPI path. Their family is the word before its last run of blanks."""
        if not (blanks := set(re.findall(r"{(\w+)}", path))):
            return [{}]
        family = re.findall(r"([\w-]+)/{\w+}", path)[-1]
        return [each for each in self.places.get(family, ()) if set(each) == blanks]

    def add_pages(self, slug, *pages):
        self.pages += [f"/c/{slug}/{page}/" for page in pages]

    def _campaigns(self):
        for stop in range(10):
            war = War(f"War {stop}", self.gm)
            self.client = war.client()
            self.ann = war.client(war.member("ann"))
            for _ in zip(range(stop + 1), moments(war), strict=False):
                pass
            war.member("ann", factions=["lions"])
            war.member("bob", factions=["dragons"])
            self._club(war, f"campaigns/{war.slug}/")
        self.add("house-rules", id=save_rules(self.gm, "Tuesdays", {}).pk)
        self.export = self.client.get(f"/api/v1/campaigns/{war.slug}/export/?as=json").getvalue()

    def _club(self, war, route):
        self.add("campaigns", slug=war.slug)
        self.add("factions", slug=war.slug, key="lions")
        self.add("battlefields", slug=war.slug, key="lion-keep")
        self.add("pictures", slug=war.slug, slot="flag", key="lions")
        self.add("battles", slug=war.slug, key="battle-1")
        self.add("statements", slug=war.slug, key="lions", figure="budget")
        self.add("heroes", slug=war.slug, key="leona")
        self.add("members", slug=war.slug, username="bob")
        self.add("gazette", slug=war.slug, round=1)
        campaign = war.campaign
        if campaign.phase == "offensive":
            line = {"commands": [{"type": "recruit", "name": "Bow"}]}
            basket = self.ask(f"{route}factions/lions/basket/lines/", line)
            self.add("lines", slug=war.slug, key="lions", id=basket["lines"][0]["id"])
        if campaign.phase == "offensive" and not campaign.battles_declared:
            plan = {"kind": "assault", "battlefield": "ash-hold", "units": ["leona"]}
            self.ask(f"{route}factions/lions/plans/", {"plans": [plan]}, method="put")
            self.examples["confirm-basket"] = {"version": basket["version"]}
            self.add_pages(war.slug, "desk", "record", "factions/lions/develop")
        if campaign.phase == "development":
            self.ask(f"{route}timetable/deadlines/", {"develop": {"hours": 24}})
            self.ask(f"{route}timetable/nights/", {"date": SOON, "time": "19:00"})
            self.ask(f"{route}spectator-link/")
            self.ask(f"{route}guests/", {"name": "Pip"})
            self.words["token"].append(self.ask(f"{route}invites/", {"role": "player"})["token"])
            self.upload(f"{route}battles/battle-1/photos/")
            self.upload(f"{route}map/background/", "picture")
            war.do("set-counter", name="Renown")
            war.do("grant", faction="dragons", counters={"renown": 2}, reason="To trade")
            offer = self.ask(f"{route}offers/", DEAL, self.ann)["id"]
            self.add("offers", slug=war.slug, number=offer)
            post = self.ask(f"{route}posts/", {"text": "Roar", "faction": "lions"})["id"]
            self.ask(f"{route}stories/{post}/comments/", {"text": "Purr"})
            self.add("posts", slug=war.slug, number=post)
            self.add_pages(war.slug, "desk", "desk/counters", "desk/grants/lions", "timetable")
            self.add_pages(war.slug, "factions/lions/develop")
            self.add_pages(war.slug, "deals/new", f"deals/{offer}", "deals/ransom/axe-1")
            self.add_pages(war.slug, f"story/{post}", f"story/{post}/edit", "story/comments", "story/new")
            self.add("nights", slug=war.slug, id=campaign.nights.get().pk)
            self.add("clocks", slug=war.slug, id=campaign.clocks.last().pk)
            for family, listing in [
                ("photos", "photos"),
                ("invites", "invites"),
                ("stories", "battles/battle-1/stories"),
                ("comments", "comments"),
            ]:
                found = self.ask(f"{route}{listing}/", method="get")["results"][0]
                self.add(family, slug=war.slug, number=found["id"])
            self.add(
                "guests", slug=war.slug, number=self.ask(f"{route}guests/", method="get")["results"][0]["id"]
            )
            for game in games():
                self.add("table-games", slug=war.slug, game=game)

    def _forum_battle(self):
        """Published, with a turn set aside and turn 2 open. The Lions have no player, so the GM gives their orders."""
        war = War("Forum", self.gm)
        slug, route, play = war.slug, f"campaigns/{war.slug}/", moments(war)
        battle = f"{route}battles/battle-1/"
        assert "quest" in play
        lost = self.upload(f"{battle}photos/")[0]["id"]  # the quest is about to be undone
        self.examples["attach"] = {"photos": [lost], "battle": "battle-1"}
        self.examples["remove-unattached"] = {"photos": [lost]}
        assert "combat" in play
        war.member("bob", factions=["dragons"])
        self.ask(f"{battle}hosting/", {"host": "gm", "together": True})
        told = {"panels": [{"text": "They met."}]}
        self.ask(f"{battle}turns/1/publish/", told)
        war.do("reopen-muster")
        war.do("close-muster", force=True)
        war.do("begin-combat")
        self.ask(f"{battle}turns/1/orders/", ORDERS)
        self.ask(f"{battle}turns/1/publish/", told)
        [aside] = self.ask(f"{battle}turns/set-aside/", method="get")["results"]
        self.ask(f"{battle}rolls/", {"dice": "2d6"})
        marks = [{"kind": "arrow", "points": [1, 2, 300, 400]}]
        self.examples["give-orders"] = ORDERS | {
            "photo": self.upload(f"{battle}photos/")[0]["id"],
            "marks": marks,
        }
        self.add("public-battles", key=last_part(self.ask(f"{battle}public-link/")["url"]))
        self.add("campaigns", slug=slug)
        self.add("battles", slug=slug, key="battle-1")
        self.add("turns", slug=slug, key="battle-1", number=2)
        self.add("set-aside", slug=slug, key="battle-1", id=aside["id"])
        in_battle = ["host", "hosting", "orders/lions", "orders/lions/next", "turns/1", "dice", "share"]
        in_battle.append(f"turns/set-aside/{aside['id']}")
        self.add_pages(slug, "unattached", *(f"battles/battle-1/{page}" for page in in_battle))
        for family, begun in [("stories", f"{battle}stories/draft/"), ("posts", f"{route}posts/draft/")]:
            draft = self.upload(f"{route}stories/{self.ask(begun)['id']}/photos/")
            self.places[family].insert(0, {"slug": slug, "number": draft["id"]})
            self.examples.setdefault("set-panels", {name: draft[name] for name in ("panels", "version")})

    def _single_battles(self):
        for over in (False, True):
            hosted = self.ask("one-battle/", ONE_BATTLE)
            slug = hosted["slug"]
            if over:
                War.latest().do("report-result", conceded=["reds"])
            self.add("campaigns", slug=slug)
            self.add("sides", slug=slug, key="reds")
            self.add_pages(slug, "go-on" if over else "sides")
        self.examples["join-as-guest"] = {"token": last_part(hosted["sides"][0]["url"]), "name": "Pip"}

    def _empty_campaign(self):
        slug = War("Empty", self.gm).slug
        self.add("campaigns", slug=slug)
        self.add_pages(slug, "setup/move-in")

    def _table_games(self):
        self.add("tokens", id=self.ask("account/tokens/", {"name": "Script"})["id"])
        for key, game in games().items():
            self.add("games", game=key)
            lines = [vars(line) for line in next(iter(game.armies.values()))]
            army = self.ask("armies/", {"game": key, "name": "Mine", "lines": lines})["id"]
            self.add("armies", id=army)
            self.ask(f"armies/{army}/link/")
            card = self.ask("armies/cards/", {"game": key, "face": lines[0]})
            self.add("cards", id=card["id"])
            self.wholes["lines"].append(lines)
            self.wholes["face"].append(lines[0])
            self.words["ready_made"] += game.armies
            self.add("shared", token=Army.objects.get(pk=army).share_token)
            for started in (True, False):
                id = self.ask("skirmishes/", {"game": key})["id"]
                for side, name in zip(("red", "blue"), game.armies, strict=False):
                    self.ask(f"skirmishes/{id}/sides/{side}/", {"ready_made": name}, method="patch")
                if started:
                    self.ask(f"skirmishes/{id}/start/", {"overrule": True})
                self.add("skirmishes", id=id)
                if started:
                    table = self.ask(f"skirmishes/{id}/table/", method="get")
                    move = table["owed"] or {"side": table["turn"], "action": "end-turn"}
                    self.ask(f"skirmishes/{id}/moves/", {name: move[name] for name in ("side", "action")})
                self.add("sides", id=id, side="blue")
                self.add("players", id=id, username="gm")
        id = self.ask("skirmishes/", {"game": key}, self.ann)["id"]
        self.add("skirmishes", id=id)
        token = token_of(Skirmish.objects.get(pk=id))
        self.examples["join-skirmish-as-guest"] = {"token": token, "side": "blue", "name": "Pip"}

    def _duels(self):
        self.add("decks", key=self.ask("decks/ninjas/copy/")["key"])
        self.add("decks", key="ninjas")
        self.add(
            "challenges", id=self.ask("challenges/", {"deck": "ninjas", "opponent": "gm"}, self.ann)["id"]
        )
        self.add("challenges", id=self.ask("challenges/", {"deck": "ninjas"})["id"])
        by_link = self.ask("challenges/", {"deck": "ninjas"}, self.ann)
        self.add("challenges", id=by_link["id"])
        listed = self.ask("decks/ninjas/", method="get")["deck_list"]
        self.examples["accept-challenge-as-guest"] = {"token": by_link["token"], "deck_list": listed}
        for over in (False, True):
            id = self.ask("duels/", {"deck": "ninjas", "opponent": "computer"})["id"]
            if over:
                self.ask(f"duels/{id}/concede/")
            self.add("duels", id=id)
