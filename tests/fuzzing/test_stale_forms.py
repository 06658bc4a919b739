"""Every form that links lead to: draw it, change each other field elsewhere, send it, and nothing is reverted.

No form is listed. A field counts as stored if a value that is sent in it is still there when the page is next drawn.
"""

from datetime import date, timedelta

import pytest
from django.db import transaction

from ledger.views import merging
from tests.support.open_forms import FORMS, OpenForm, forms_of
from tests.support.walking import pages, rolled_back, route_of

MOST_FIELDS = 24
TYPED_IN = ":is(input, select, textarea)[name]:not([type=hidden], [type=file], [type=submit], [disabled], [readonly])"


def names_in(form):
    return list(dict.fromkeys(box["name"] for box in form.select(TYPED_IN)))


def other_values(drawn, name):
    """What might be sent in a field in place of what it shows."""
    boxes, shown = drawn.form.select(f"[name='{name}']:not([type=hidden])"), drawn.values.get(name, [])
    box, text = boxes[0], shown[0] if shown else ""
    if box.get("type") == "checkbox":
        value = box.get("value", "on")
        return [[each for each in shown if each != value] if value in shown else [*shown, value]]
    if box.get("type") == "radio":
        texts = [each["value"] for each in boxes]
    elif box.name == "select":
        texts = [each.get("value", each.text) for each in box.select("option")]
    elif box.get("type") == "date":
        texts = [str(date.fromisoformat(text or "2020-01-01") + timedelta(days=1))]
    elif box.get("type") == "time":
        texts = ["17:45"]
    elif text.lstrip("-").isdigit():
        texts = [str(int(text) + 1), str(int(text) - 1)]
    else:
        texts = [f"{text}x" if text else "1"]
    return [[each, *shown[1:]] for each in texts if each != text][:2]


def again(drawn):
    """The same form, as its page would draw it now."""

    def likeness(form):
        return sum(
            drawn.values.get(name) == values for name, values in OpenForm(None, "", form).values.items()
        )

    names = set(names_in(drawn.form))
    forms = forms_of(drawn.client.get(drawn.address))
    alike = [form for form in forms if 2 * len(names & set(names_in(form))) > len(names)]
    return OpenForm(drawn.client, drawn.address, max(alike, key=likeness)) if alike else None


def send(drawn, typed):
    needed = {box["name"] for box in drawn.form.select("[name][required]")} | {"reason"}
    blanks = {name: "1" for name in needed if drawn.values.get(name) == [""]}
    answer = drawn.send(blanks | typed)
    if answer.status_code == 200 and (
        previews := [each for each in forms_of(answer) if each.select("[name=send]")]
    ):
        answer = OpenForm(drawn.client, drawn.address, previews[0]).send()
    assert answer.status_code < 500, (drawn.address, typed)
    return answer


def store(drawn, name):
    """The form after a change of one field; or None, and nothing done, if that field keeps nothing."""
    for values in other_values(drawn, name):
        with transaction.atomic():
            taken = send(drawn, {name: values}).status_code < 400
            if taken and (now := again(drawn)) and now.values.get(name, []) == values:
                return now
            transaction.set_rollback(True)
        if taken:
            break
    return None


def answer_of(form, name):
    box = form.find(attrs={"name": name})
    return box.find_parent(attrs={"data-together": True}) or box


def reverted(stale):
    """The stored fields that sending a form takes back; None if it has no stored field."""
    names = names_in(stale.form)
    names = iter(names[:: -(-len(names) // MOST_FIELDS)])
    for own in names:
        with rolled_back():
            if saved := store(stale, own):
                break
    else:
        return None
    now, typed = stale, {own: saved.values.get(own, [])}
    for name in names:
        if answer_of(stale.form, name) is not answer_of(stale.form, own) and name in names_in(now.form):
            now = store(now, name) or now
    if now is stale:  # it has one stored field, so that is the one to change elsewhere
        now, typed = store(stale, own), {}
    send(stale, typed)
    after = again(stale)
    return [
        name
        for name in names_in(now.form)
        if name not in typed and after.values.get(name) == stale.values.get(name) != now.values.get(name)
    ]


def every_form(world):
    """Once for each route and set of fields, as a GM; then as a player, whose report waits to be confirmed."""
    campaigns = [f"/c/{each['slug']}/" for each in world.places["campaigns"]]
    others = [f"/{kind}/{each['id']}/" for kind in ("skirmishes", "armies") for each in world.places[kind]]
    admin = [f"/admin/auth/user/{world.gm.pk}/change/"]
    for kind in ("faction", "battlefield", "unit"):
        listing = world.client.get(f"/admin/factions/{kind}/").context["cl"].result_list
        admin.append(f"/admin/factions/{kind}/{listing[0].pk}/change/")
    found, known = set(), set()
    for client, starts in ((world.client, campaigns + world.pages + others + admin), (world.ann, campaigns)):
        if client is world.ann:
            known.remove("result")
        for start in starts:
            formless = set()
            for address, page in pages(client, start, known):
                route = route_of(address)
                forms = [
                    each
                    for each in page.select(FORMS)
                    if names_in(each) and not each.select("[type=password]")
                ]
                if not forms and "/battles/battle-" in address:  # it may have one in a later phase
                    formless.add(route)
                for form in forms:
                    if (kind := (route, *names_in(form)[:3], route == "result" and client)) not in found:
                        found.add(kind)
                        yield OpenForm(client, address, form)
            known -= formless


@pytest.mark.walk
def test_no_form_reverts_what_was_changed_elsewhere(world):
    faults, storing = [], set()
    for form in every_form(world):
        with rolled_back():
            names = reverted(form)
        if names is not None:
            storing.add(route_of(form.address))
        if names:
            faults.append(f"{form.address} reverts {names}: put {{% merged %}} round its fields.")
    assert not faults, "\n".join(faults)
    # The walk must not pass by finding nothing.
    assert storing >= {"edit", "house-rules", "deadlines", "arrange-map", "result", "ruling", "story", "army"}


def test_the_walk_finds_a_form_that_is_not_merged(war, monkeypatch):
    monkeypatch.setattr(merging, "_merge", lambda request, view, align: view(request))
    form = OpenForm.having(war.client(), f"/c/{war.slug}/edit/faction/lions/", "notes")
    assert reverted(form) == ["notes", "colour", "crest_shape", "emblem"]
