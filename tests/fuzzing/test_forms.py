"""Every form that links lead to, sent as it is drawn but for one odd value: no server error."""

from collections import Counter
from random import Random
from urllib.parse import urldefrag, urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup

from tests.support.fuzz_damage import TEXTS
from tests.support.fuzz_effort import EFFORT, SEED
from tests.support.fuzz_examples import SHEET
from tests.support.walking import as_sent, pages, rolled_back, route_of

# A walk that finds no form for one of these has gone astray.
EXPECTED = {"campaign-new", "ready-made", "move-in", "move-in-here", "host-a-battle", "sides", "go-on"}
EXPECTED |= {"settings", "record", "answer-night", "grant", "counters", "goal", "teams", "keep-rules"}
EXPECTED |= {"new-offer", "offer", "ransom", "new-post", "post", "edit-post", "unattached"}
EXPECTED |= {"hosting", "host", "orders", "orders-ahead", "dice", "share"}


def visited(world):
    """Each page's address and HTML. The last is the moving-in grid, which only a paste leads to."""
    starts = [f"/c/{each['slug']}/" for each in world.places["campaigns"]]
    starts += [
        f"/{kind}/{each['id']}/" for kind in ("skirmishes", "duels", "armies") for each in world.places[kind]
    ]
    known = set()
    for start in [*starts, *world.pages]:
        yield from pages(world.client, start, known)
    grid = world.client.post("/new/move-in/", {"name": "Tuesdays", "cells": SHEET.decode()})
    yield "/new/move-in/", BeautifulSoup(grid.content, "html.parser")


def forms(world):
    """The method, address and values of each kind of form, with each name that its buttons send."""
    found = {}
    for address, page in visited(world):
        for form in page.select("main form"):
            drawn = as_sent(form)
            required = {box["name"] for box in form.select("[name][required]")}
            for button in form.select("button:not([type=button], [disabled])"):
                sent = drawn | ({button["name"]: [button.get("value", "")]} if button.get("name") else {})
                action = urldefrag(urljoin(address, button.get("formaction") or form.get("action") or "")).url
                for name in required:
                    if sent.get(name) == [""]:
                        sent[name] = world.words.get(name, ["2"])[:1]
                sent.pop("csrfmiddlewaretoken", None)
                kind = (route_of(action), *(str(sent.get(name)) for name in ("command", "action", "do")))
                kind += tuple(name for name in ("seen", "move") if name in sent)  # the grid's two buttons
                kind += (action,) * (kind[0] == "develop")  # the same forms buy, or fill a basket
                found.setdefault(kind, (form.get("method", "get"), action, sent))
    return {kind: form for kind, form in found.items() if form[2]}


def test_no_odd_value_in_a_form_gets_a_server_error(world, parts):
    found, statuses, faults = forms(world), Counter(), {}
    for kind in parts.each(zip(found, found, strict=True)):
        (method, action, drawn), dice = found[kind], Random(f"{SEED} {kind}")
        for _ in range(min(len(drawn), 4) * EFFORT):
            name, odd = dice.choice(sorted(drawn)), dice.choice([*TEXTS, *["\0", "²", "9" * 30] * 3])
            sent = urlencode(drawn | {name: odd}, doseq=True)
            with rolled_back():
                if method == "get":
                    answer = world.client.get(f"{urlsplit(action).path}?{sent}")
                else:
                    answer = world.client.post(action, sent, "application/x-www-form-urlencoded")
                answer.getvalue()
            statuses[answer.status_code] += 1
            if answer.status_code >= 500:
                faults[kind, name] = f"{action} {kind} {name}={odd!r:.60}: {answer.exc_info[1]!r:.200}"
    print(f"{len(found)} forms, {statuses.total()} requests: {statuses}")
    assert not faults, "\n".join(faults.values())
    assert not EXPECTED - {route for route, *_ in found}
    assert len(found) > 60 and (parts.left_out or (statuses[302] and statuses[400]))
