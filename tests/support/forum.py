"""A forum battle, played through the API."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.models import Notice

API = "/api/v1/campaigns/border-war/battles/battle-1/"
PAGES = "/c/border-war/battles/battle-1/"
PLAYERS = {"lions": "ann", "dragons": "bob", "ninjas": "cat"}


def picture(colour="red", size=(64, 48)):
    saved = BytesIO()
    Image.new("RGB", size, colour).save(saved, "JPEG")
    return SimpleUploadedFile(f"{colour}.jpg", saved.getvalue())


def code(answer):
    return answer.json().get("code") if answer.status_code >= 400 else answer.status_code


class Forum:
    """Two Spears attack three Axes, so the Lions go first. `hal` has no Faction; the Ninjas may meddle."""

    def __init__(self, war):
        self.war, self.clients = war, {}
        self.users = {name: war.member(name, factions=[faction]) for faction, name in PLAYERS.items()}
        self.users |= {"gm": war.gm, "hal": war.member("hal"), "fan": war.member("fan", "spectator")}

    def muster(self, *, ninjas=False):
        war = self.war
        war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
        war.do("muster", faction="lions", units=["spear-1", "spear-2"])
        war.do("muster", faction="dragons", garrison=["axe-1", "axe-2", "axe-3"])
        if ninjas:
            war.do("choose-side", faction="ninjas", side="meddler")
            war.do("muster", faction="ninjas", units=["shade-1"])
        return self

    def begin(self, *, ninjas=False, **hosting):
        self.muster(ninjas=ninjas).war.do("close-muster", force=True)
        assert self.host(**hosting) == 200
        self.war.do("begin-combat")
        return self

    def client(self, name):
        if name not in self.clients:
            self.clients[name] = self.war.client(self.users[name])
        return self.clients[name]

    def get(self, name, route):
        return self.client(name).get(API + route)

    def post(self, name, route, **body):
        return self.client(name).post(API + route, body, content_type="application/json")

    def put(self, name, route, **body):
        return self.client(name).put(API + route, body, content_type="application/json")

    def host(self, host="hal", by="gm", **hosting):
        return code(self.post(by, "hosting/", host=host, **hosting))

    def order(self, faction, number, text="Charge!", by=None, **more):
        return code(
            self.post(by or PLAYERS[faction], f"turns/{number}/orders/", faction=faction, text=text, **more)
        )

    def publish(self, number, *fallen, by="hal", panels=None, **more):
        more |= {"casualties": [{"unit": key, "fate": "destroyed"} for key in fallen]} if fallen else {}
        panels = [{"text": f"What happened in turn {number}."}] if panels is None else panels
        return code(self.post(by, f"turns/{number}/publish/", panels=panels, **more))

    def upload(self, name, colour="red"):
        return self.client(name).post(API + "photos/", {"photos": picture(colour)}).json()[0]["id"]

    def turns(self, name="fan"):
        """Oldest first."""
        return self.get(name, "turns/").json()["results"][::-1]

    def owners(self):
        return ["+".join(turn["factions"]) for turn in self.turns()]

    def texts(self, name, number):
        return {each["faction"]: each["text"] for each in self.turns(name)[number - 1]["orders"]}

    def readers(self, number, faction):
        return {name for name in self.users if self.texts(name, number).get(faction)}

    def fates(self):
        parties = self.war.dump()["party"]
        return {unit["key"]: unit["fate"] for party in parties for unit in party["units"] if "fate" in unit}

    def told(self, name):
        """What a user has been told since this was last asked."""
        unread = Notice.objects.filter(user=self.users[name], read=False).order_by("pk")
        texts = [each.text for each in unread]
        unread.update(read=True)
        return " ".join(texts)


@pytest.fixture
def forum(war):
    return Forum(war)
