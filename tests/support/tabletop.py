"""A three-sided battle, and a page's forms as a browser would send them."""

from html.parser import HTMLParser

from django.urls import reverse

from tests.support.copies import copied
from tests.support.war import War


class Forms(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.forms, self.fields, self.select, self.textarea = [], {}, None, None
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form":
            self.forms.append(fields := {})
            self.fields = fields
        elif tag == "input" and "disabled" not in given:
            if given.get("type") not in ("checkbox", "radio"):
                self.fields.setdefault(name, []).append(given.get("value") or "")
            elif "checked" in given:
                self.fields.setdefault(name, []).append(given.get("value", "on"))
        elif tag == "select":
            self.select = self.fields.setdefault(name, [])
            self.select.append(None)
        elif tag == "option" and self.select and (self.select[-1] is None or "selected" in given):
            self.select[-1] = given["value"]
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, text):
        if self.textarea:
            self.fields[self.textarea], self.textarea = [text.removeprefix("\n")], None


def forms_in(response, command, **having):
    wanted = {name: [value] for name, value in {"command": command, **having}.items()}
    return [form for form in Forms(response).forms if all(form.get(n) == v for n, v in wanted.items())]


def address(war, route, key="battle-1"):
    return reverse(route, args=[war.slug, key])


def keys(name, count):
    return [f"{name}-{number}" for number in range(1, count + 1)]


@copied
def melee(name="Melee", spears=4, troops="Spear", prisoners=0):
    """In combat at Ash Hold: Lions attack with two Size 3 Rams, Dragons defend, Ninjas meddle."""
    war = War(name)
    war.found("Lions", "Lion Keep", hero="Leona")
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade", hero="Kai")
    war.found("Owls", "Roost", "Talon")
    war.do("ruling", reason="A rich start", faction="lions", budget=200, glory=200, alert=3)
    war.do("ruling", reason="A rich start", faction="ninjas", glory=20)
    force = war.do("recruit", faction="lions", name=troops, count=spears).created
    force += war.do("recruit", faction="lions", name="Ram", count=2, size=3, value=3).created
    war.do("start-campaign")
    for key in keys("talon", prisoners):
        war.do("ruling", reason="Caught", unit=key, held_at="ash-hold")
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    war.do("muster", faction="lions", units=[*force, "leona"])
    war.do("muster", faction="dragons", garrison=keys("axe", 6))
    war.do("choose-side", faction="ninjas", side="meddler")
    war.do("muster", faction="ninjas", units=keys("shade", 2))
    war.do("close-muster", force=True)
    war.do("begin-combat")
    return war


def party(war, faction):
    return war.battle().parties.get(faction__key=faction)


def fates(war, faction):
    """Those who are not standing unharmed."""
    fighters = party(war, faction).fighters
    return {f.key: (f.fate, f.by, f.damage) for f in fighters if f.fate != "active" or f.damage}
