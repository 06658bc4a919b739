"""A form left open on somebody's screen, to be sent later as a browser without JavaScript would."""

from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup

from tests.support.walking import as_sent

FORMS = "main form[method=post], #content form[method=post]"


def forms_of(answer):
    return BeautifulSoup(answer.text, "html.parser").select(FORMS)


class OpenForm:
    def __init__(self, client, address, form):
        self.client, self.address, self.form = client, address, form
        self.values = as_sent(form)

    @classmethod
    def having(cls, client, address, name):
        """The page's first form with a field of this name."""
        found = (form for form in forms_of(client.get(address)) if form.find(attrs={"name": name}))
        return cls(client, address, next(found))

    def __getitem__(self, name):
        return self.values.get(name, [""])[-1]

    def send(self, typed=None, **button):
        """Without a button, the main one is pressed. A list is all of a name's values."""
        main = self.form.select("button.button-primary") or self.form.select(
            "button:not([type=button], [hidden])"
        )
        if not button and main and main[-1].get("name"):
            button = {main[-1]["name"]: main[-1].get("value", "")}
        action = urldefrag(urljoin(self.address, self.form.get("action") or "")).url
        return self.client.post(action, self.values | (typed or {}) | button)

    def then(self, answer):
        """The form that an answer draws: a preview, a refusal, or the choice between two changes."""
        return OpenForm(self.client, self.address, forms_of(answer)[0])

    def choose(self, answer, side):
        asked = self.then(answer)
        assert answer.status_code == 409 and asked.form.has_attr("data-clash")
        return asked.send({box["name"]: side for box in asked.form.select("[type=radio]")})


def choices(answer):
    """Each clash as its title, what was typed, and what stands now."""
    return [
        (each.legend.text, *(side.text for side in each.select("small")[:2]))
        for each in forms_of(answer)[0].select("fieldset")
    ]
