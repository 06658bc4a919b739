"""One of everything that the API can name, with a campaign stopped at each moment of a round."""

from datetime import date, timedelta
from io import BytesIO

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.core.saved_rules import save_rules
from tablegames.games import games
from tablegames.models import Army
from tests.support.moments import an_assault
from tests.support.war import War

SOON = str(date.today() + timedelta(days=30))


def photo():
    Image.new("RGB", (12, 8), "red").save(saved := BytesIO(), "JPEG")
    return saved.getvalue()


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
    """Real values: `places` for a path's blanks, and by a field's name, `words` for text and `wholes` for the rest."""

    def __init__(self):
        self.gm = User.objects.create(username="gm", is_staff=True, is_superuser=True)
        self.places = {}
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
        }
        for like, names in {
            "faction": "factions owner defender by conceded suicide_runs welcome",
            "battlefield": "at held_at",
            "unit": "units garrison prisoner hero",
            "deck": "opponent_deck",
        }.items():
            self.words |= dict.fromkeys(names.split(), self.words[like])
        self._campaigns()
        self._table_games()
        self._duels()

    def ask(self, route, body=None, client=None, method="post"):
        send = getattr(client or self.client, method)
        answer = send(f"/api/v1/{route}", body or {}, content_type="application/json")
        assert answer.status_code < 300, (route, answer.content)
        return answer.json()

    def add(self, family, **blanks):
        self.places.setdefault(family, []).append(blanks)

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
        if campaign.phase == "development":
            self.ask(f"{route}timetable/deadlines/", {"develop": {"hours": 24}})
            self.ask(f"{route}timetable/nights/", {"date": SOON, "time": "19:00"})
            self.ask(f"{route}spectator-link/")
            self.ask(f"{route}guests/", {"name": "Pip"})
            self.words["token"].append(self.ask(f"{route}invites/", {"role": "player"})["token"])
            self.client.post(
                f"/api/v1/{route}battles/battle-1/photos/", {"photos": SimpleUploadedFile("a.jpg", photo())}
            )
            post = self.ask(f"{route}posts/", {"text": "Roar", "faction": "lions"})["id"]
            self.ask(f"{route}stories/{post}/comments/", {"text": "Purr"})
            self.add("posts", slug=war.slug, number=post)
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

    def _duels(self):
        self.add("decks", key=self.ask("decks/ninjas/copy/")["key"])
        self.add("decks", key="ninjas")
        self.add(
            "challenges", id=self.ask("challenges/", {"deck": "ninjas", "opponent": "gm"}, self.ann)["id"]
        )
        self.add("challenges", id=self.ask("challenges/", {"deck": "ninjas"})["id"])
        for over in (False, True):
            id = self.ask("duels/", {"deck": "ninjas", "opponent": "computer"})["id"]
            if over:
                self.ask(f"duels/{id}/concede/")
            self.add("duels", id=id)
