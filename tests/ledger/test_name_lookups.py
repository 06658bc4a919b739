"""Names are found, sorted and told apart alike in Python, on SQLite and on PostgreSQL."""

import pytest
from bs4 import BeautifulSoup
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import F
from django.urls import reverse

from ledger.name_lookups import Folded, Natural
from playbook.names import by_name, folded, natural

IN_ORDER = ["Abe", "bea", "Éloi", "Emma", "Tower 2", "tower 010", "Tower 11", "Zia"]
SITE = "/c/border-war/"


def shown(client, address, selector):
    answer = client.get(address)
    assert answer.status_code == 200, address
    return [each.text.strip() for each in BeautifulSoup(answer.content, "html.parser").select(selector)]


def test_the_database_folds_and_sorts_as_python_does(db):
    odd = [
        "Straße ẞ",
        "Ærø Łódź",
        "ΣΟΦΌΣ",
        "Ёж",
        "E\u0301lan’s “ﬁ” – ½",
        "İı",
        "한국 🧱",
        "0 00 1234567890123456",
    ]
    User.objects.bulk_create(User(username=name) for name in [*odd, *IN_ORDER[::-1]])
    for name, *keys in User.objects.values_list("username", Folded(F("username")), Natural("username")):
        assert keys == [folded(name), natural(name)]
    ordered = User.objects.filter(username__in=IN_ORDER).order_by(Natural("username"))
    assert [user.username for user in ordered] == by_name(IN_ORDER[::-1]) == IN_ORDER


def test_a_search_ignores_case_accents_and_quotes(new_war):
    names = ["Élan", "Über", "Ulf’s", "100% _sure_", "Straße"]
    for name in names:
        new_war.do("add-battlefield", name=f"{name} Hall")
    gm = new_war.client()
    for typed, name in zip(["élan", "UBER", "Ulf's", "%", "STRASSE"], names, strict=True):
        for address, query in (
            (reverse("rulings", args=[new_war.slug]), {"among": "battlefields"}),
            (reverse("admin:factions_battlefield_changelist"), {}),
        ):
            text = gm.get(address, query | {"q": typed}).text
            assert [each for each in names if each in text] == [name], (address, typed)


def test_every_list_in_the_admin_can_be_searched(admin_client):
    for model in [model for model in admin.site._registry if model._meta.app_label != "axes"]:
        address = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert admin_client.get(address, {"q": "é"}).status_code == 200, address


def test_lists_are_in_natural_order(war, admin_client):
    for name in IN_ORDER[::-1]:
        war.do("add-battlefield", name=name)
        war.member(name)
    gm = war.client()
    for client, address, selector in (
        (gm, f"{SITE}history/", "[name=battlefield] option"),
        (gm, f"{SITE}battlefields/", "h2 a"),
        (gm, reverse("offensive", args=[war.slug, "lions"]), ".target h3"),
        (gm, reverse("ruling", args=[war.slug, "unit", "leona"]), "select[name=held_at] option"),
        (gm, reverse("handovers", args=[war.slug]), "#to-1 option"),
        (admin_client, "/admin/auth/user/", ".field-username"),
    ):
        assert [each for each in shown(client, address, selector) if each in IN_ORDER] == IN_ORDER, address
    members = [each.split(" Player")[0] for each in shown(gm, f"{SITE}members/", ".member-name")]
    assert members[1:] == IN_ORDER


@pytest.mark.parametrize(
    ("route", "arguments", "selector"),
    [
        ("history", [], "[name=battlefield] option"),
        ("battlefields", [], "h2 a"),
        ("offensive", ["lions"], ".target h3"),
        ("ruling", ["unit", "leona"], "select[name=held_at] option"),
        ("record", [], "select[name=battlefield] option"),
    ],
)
def test_a_picker_tells_places_of_one_name_apart(war, route, arguments, selector):
    for owner in ("dragons", "dragons", "ninjas"):
        war.do("add-battlefield", name="Tower", owner=owner)
    labels = shown(war.client(), reverse(route, args=[war.slug, *arguments]), selector)
    assert [each for each in labels if "Tower" in each] == [
        "Tower (Dragons) [tower]",
        "Tower (Dragons) [tower-2]",
        "Tower (Ninjas)",
    ]
