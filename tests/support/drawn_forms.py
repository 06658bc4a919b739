"""Sending a page's own form, as a browser without JavaScript would."""

from html.parser import HTMLParser


class Forms(HTMLParser):
    """Each form's values, as drawn."""

    def __init__(self, html):
        super().__init__()
        self.all, self.name, self.in_text = [], None, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.all.append({})
        elif tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            self.all[-1][attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")
        elif tag in ("select", "textarea"):
            self.name, self.in_text = attrs["name"], tag == "textarea"
        elif tag == "option" and ("selected" in attrs or self.name not in self.all[-1]):
            self.all[-1][self.name] = attrs["value"]

    def handle_data(self, data):
        if self.in_text:
            self.all[-1][self.name] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.in_text = False


def form_in(answer, command, **having):
    """The first form for this command that has these values, or None."""
    wanted = {"command": command, **having}.items()
    return next((form for form in Forms(answer.text).all if wanted <= form.items()), None)


def send(client, url, command, typed=None, **having):
    return client.post(url, {**form_in(client.get(url), command, **having), **(typed or {})})
