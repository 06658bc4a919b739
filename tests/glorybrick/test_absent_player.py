"""An invited player joins on a phone and plans an Offensive, which is declared in their absence."""

import io
import zipfile

from django.contrib import admin
from django.contrib.auth.models import User
from django.core import mail
from django.urls import reverse

from campaign.exports.formats import FORMATS
from campaign.members.invites import make_invite
from campaign.models import Delivery, Notice
from ledger import work
from tests.glorybrick.test_two_players import Phone
from tests.support.walking import addresses, routes
from tests.support.war import border_war

PLACE, FALLBACK = "Whispering Grotto", "Sunless Orchard"


def text_of(answer):
    body = b"".join(answer.streaming_content) if answer.streaming else answer.content
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(archive.read(name) for name in archive.namelist())
    return body.decode(errors="replace")


def everything_shown_to(client):
    """Every route, export and list of the admin, by address."""
    ours = [each for _, route in routes() if "<slug:slug>" in route for each in addresses(route)]
    everywhere = {"/", *(each.replace("/lions/", "/dragons/") for each in ours)}
    everywhere |= {f"/api/v1/campaigns/border-war/export/?as={name}" for name in FORMATS}
    for model in admin.site._registry:
        everywhere.add(reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"))
    return {address: text_of(client.get(address)) for address in everywhere}


def showing(word, shown):
    return {address for address, text in shown.items() if word in text}


def messages():
    texts = [*Notice.objects.values_list("text"), *Delivery.objects.values_list("text")]
    return str([*texts, *(each.body for each in mail.outbox)])


def test_a_plan_made_on_a_phone_stays_secret_until_it_is_declared(open_page):
    war = border_war()
    User.objects.filter(pk=war.gm.pk).update(is_staff=True, is_superuser=True)
    invite = make_invite(war.books_for(war.gm), {"role": "player", "factions": ["dragons"]})

    phone = Phone(open_page(None, invite.path))
    phone.type("Username", "robin").type("Password", "stud-and-tube").type(
        "The password again", "stud-and-tube"
    )
    phone.tap("Make my account and join").tap("Plan ahead")
    revision = war.campaign.revision
    for place in (PLACE, FALLBACK):
        phone.tap("Plan a quest").type("Where to?", place).type("For what prize?", "Moon Opal")
        phone.pick(Cinder=1, Axe=3).tap("Seal the plan").sees(place).sees("Legal now")
    phone.page.close()

    work.sweep()
    assert war.campaign.revision == revision
    shown = everything_shown_to(war.client())
    assert not showing(PLACE, shown) | showing(FALLBACK, shown) | showing("Moon Opal", shown)
    assert PLACE not in messages()

    war.to_development()
    war.do("close-development")
    work.sweep()
    Phone(open_page(war.gm, "/c/border-war/")).sees(PLACE).more("History").sees(
        "Dragons mustered Cinder and 3 × Axe"
    )
    shown = everything_shown_to(war.client())
    # The same search now finds the plan that was declared, and still not the one that was not.
    exports = {f"/api/v1/campaigns/border-war/export/?as={name}" for name in ("json", "csv", "xlsx")}
    assert exports | {"/c/border-war/history/", "/admin/battles/battle/"} <= showing(PLACE, shown)
    assert not showing(FALLBACK, shown) and FALLBACK not in messages()
    assert "Your plan for Dragons was declared" in messages()
    Phone(open_page(User.objects.get(username="robin"), "/c/border-war/")).tap("Plan ahead").sees(
        "Not needed"
    )
