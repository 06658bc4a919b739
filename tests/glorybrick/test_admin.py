import pytest
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.models import Photo
from battles.rolls.rolling import roll
from battles.stories.writing import writing
from campaign.gm.admin.mending import MendingAdmin
from campaign.members.invites import make_invite
from campaign.models import CampaignMap, Delivery, EmailChoice, Hosting, Turn
from campaign.posts.comments import add_comment
from campaign.posts.writing import write_post
from glorybrick.accounts.tokens import make_token
from glorybrick.models import ApiToken
from ledger.models import Campaign, Entry, Member
from tablegames.armies.choices import ready_army
from tablegames.duels import challenges, gateway
from tablegames.games import game_named
from tablegames.models import Army, OwnCard, SavedDeck
from tablegames.skirmishes.lobby import changing, open_skirmish
from tests.support.war import border_war

UNLISTED = {
    "campaign.BattleLink": "its key opens the battle",
    "campaign.Basket": "for its Faction and their GM alone",
    "campaign.BasketLine": "a part of its basket",
    "campaign.CalendarLink": "its secret opens the feed",
    "campaign.Chat": "its address is a secret",
    "campaign.Import": "a progress bar, for the importer alone",
    "campaign.NightAnswer": "a part of its game night",
    "campaign.Notice": "for its reader alone",
    "campaign.Offer": "for its two Factions and their GM alone",
    "campaign.Orders": "sealed, from administrators too",
    "campaign.Plan": "secret, from administrators too",
    "campaign.SavedRules": "for their owner alone",
    "campaign.StandingOrders": "secret, from administrators too",
    "ledger.SignInCode": "a secret",
    "ledger.SpectatorLink": "its key opens the campaign",
    "ledger.Submission": "digests of forms, which tell a reader nothing",
    "ledger.Tally": "digests that last minutes, and tell a reader nothing",
    "tablegames.DuelPact": "it holds a deck that is still secret; its duel is listed",
    "sessions.Session": "its key signs its holder in",
    "contenttypes.ContentType": "Django's own list of models",
    "auth.Permission": "given on the pages of users and groups",
    "battles.Panel": "a part of its story, which may be a draft",
    "battles.Picture": "a part of its photo",
    "axes.AccessAttemptExpiration": "a part of its attempt",
}
MODELS = [model for model in apps.get_models() if model._meta.label not in UNLISTED]
OURS = [model for model in MODELS if model._meta.app_label in ("ledger", "factions", "battles", "campaign")]
HOSTILE = "<img src=x>"


def address(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def fill(name, /, **campaign):
    """At least one more row of every model."""
    war = border_war(**campaign)
    user = war.member(name, factions=["lions"])
    war.do("edit", faction="lions", name=HOSTILE)
    war.do("set-profile", faction="lions", game="modern", units=["leona"])
    war.do("set-table-rules", game="modern")
    war.do("set-stat-card", faction="lions", name=HOSTILE, weapons=[{"name": HOSTILE}])
    war.do("ruling", unit="axe-1", held_at="lion-keep", reason="Caught")
    war.do("declare-offensive", faction="lions", kind="quest", place="Cave", level=1, prize="Gem")
    war.do("muster", faction="lions", units=["leona"])
    war.do("close-muster", force=True)
    war.do("begin-combat")
    roll(war.books_for(user), "battle-1", "2d6", HOSTILE)
    war.do("report-result", locals_lost=4, loot={"prize": "lions"}, story=HOSTILE)
    if not war.battle().confirmed:
        war.do("confirm-result")
    pixels = {"width": 1, "height": 1, "image": b"x", "thumbnail": b"x"}
    Photo.objects.create(campaign=war.campaign, battle=war.battle(), author=user, caption=HOSTILE, **pixels)
    Hosting.objects.create(campaign=war.campaign, battle=war.battle(), host=user, host_name=HOSTILE)
    Turn.objects.create(campaign=war.campaign, battle=war.battle(), series=0, number=1)
    with writing(war.books_for(user)) as books:
        add_comment(books, write_post(books, HOSTILE).pk, HOSTILE)
    make_token(user, HOSTILE)
    EmailChoice.objects.create(user=user)
    Delivery.objects.create(campaign=war.campaign, key=name, text=HOSTILE)
    CampaignMap.objects.create(campaign=war.campaign)
    Army.objects.create(owner=user, game="bow", name=HOSTILE)
    SavedDeck.objects.create(owner=user, name=HOSTILE)
    OwnCard.objects.create(owner=user, game="bow", name=HOSTILE, face={})
    with changing(open_skirmish(user, game_named("bow"), HOSTILE).pk, user) as lobby:
        for side, army in zip(("red", "blue"), lobby.game.armies, strict=False):
            lobby.field_army(side, *ready_army(lobby.game, army))
        lobby.start()
    gateway.concede(
        challenges.accept(challenges.challenge(war.gm, "ninjas", user).pk, user, "ninjas").pk, user
    )
    Group.objects.create(name=name)
    war.campaign.nights.create(name=HOSTILE, starts_at=war.campaign.created_at, hours=3)
    war.campaign.clocks.create(mark="develop:1", stage="develop", round=1, due_at=war.campaign.created_at)
    make_invite(war.books_for(war.gm), {"role": "player", "label": HOSTILE})
    LogEntry.objects.log_actions(user.pk, [user], 2, "Changed.")
    AccessAttempt.objects.create(username=name, failures_since_start=1)
    AccessLog.objects.create(username=name)
    AccessFailureLog.objects.create(username=name)
    return war


@pytest.fixture
def filled(db):
    war = fill("ann")
    User.objects.filter(pk=war.gm.pk).update(is_staff=True, is_superuser=True)
    return war


def queries(client, url):
    with CaptureQueriesContext(connection) as seen:
        assert client.get(url).status_code == 200, url
    return len(seen)


@pytest.mark.slow
def test_every_model_is_listed_searchable_and_filterable(filled):
    client = filled.client()
    assert "Glorybrick admin" in client.get("/admin/").text
    for model in MODELS:
        assert admin.site.is_registered(model), model
        shown, listing = admin.site.get_model_admin(model), address(model, "changelist")
        assert shown.search_fields, model
        assert shown.list_filter, model
        answer = client.get(listing)
        changes = answer.context["cl"]
        assert changes.result_list, model
        detail = client.get(changes.url_for_result(changes.result_list[0]))
        assert detail.status_code == 200, model
        assert HOSTILE not in answer.text + detail.text
        assert not client.get(listing, {"q": "no-such-word"}).context["cl"].result_list, model
        for spec in changes.filter_specs:
            assert client.get(listing + list(spec.choices(changes))[-1]["query_string"]).status_code == 200


@pytest.mark.slow
def test_no_list_asks_once_per_row(filled):
    client = filled.client()
    fill("cat")
    few = {model: queries(client, address(model, "changelist")) for model in MODELS}
    fill("bob")
    assert {model: queries(client, address(model, "changelist")) for model in MODELS} == few


def test_nothing_is_written_past_the_gateway(filled):
    client, before = filled.client(), filled.dump()
    for model in OURS:
        row, mendable = model.objects.first(), isinstance(admin.site.get_model_admin(model), MendingAdmin)
        saved = client.post(address(model, "change", row.pk), {"name": "X"})
        assert saved.status_code == (400 if mendable else 403)
        assert client.post(address(model, "delete", row.pk), {"post": "yes"}).status_code == 403
        assert client.get(address(model, "add")).status_code == (200 if model is Member else 403)
        if mendable:
            continue
        link = admin.site.get_model_admin(model).mend(row)
        assert link in client.get(address(model, "change", row.pk)).text
        assert client.get(link.split('"')[1]).status_code == 200, link
    assert filled.dump() == before


def test_a_campaign_can_be_given_another_gm(filled):
    heir = User.objects.create(username="heir")
    fields = {"campaign": filled.campaign.pk, "user": heir.pk, "role": "gm"}
    assert filled.client().post(address(Member, "add"), fields).status_code == 302
    assert filled.books_for(heir).caller.is_gm
    assert "already exists" in filled.client().post(address(Member, "add"), fields).text


def test_users_are_deactivated_and_never_deleted(filled):
    client, ann = filled.client(), User.objects.get(username="ann")
    assert client.post(address(User, "delete", ann.pk), {"post": "yes"}).status_code == 403
    for action, active in (("deactivate", {"gm"}), ("reactivate", {"gm", "ann"})):
        client.post(
            address(User, "changelist"), {"action": action, "_selected_action": [ann.pk, filled.gm.pk]}
        )
        assert {user.username for user in User.objects.filter(is_active=True)} == active


def test_tokens_are_not_on_show_and_can_be_revoked(filled):
    client, token = filled.client(), ApiToken.objects.get()
    assert token.digest not in client.get(address(ApiToken, "changelist")).text
    client.post(address(ApiToken, "delete", token.pk), {"post": "yes"})
    assert not ApiToken.objects.exists()


def test_players_spectators_and_former_gms_are_kept_out(war):
    former = war.member("former", "gm")
    clients = [war.client(each) for each in (war.member("pat"), war.member("fan", "spectator"), former)]
    assert clients[-1].get("/admin/").status_code == 200
    war.member("former", "player")
    for client in clients:
        for url in ("/admin/", "/admin/ledger/entry/", f"/admin/factions/unit/{war.unit('kai').pk}/change/"):
            assert client.get(url).url.startswith("/admin/login/")
            assert client.post(url).url.startswith("/admin/login/")


def test_a_gm_signs_in_at_the_admin(war, client):
    war.gm.set_password("bricks")
    war.gm.save()
    fields = {"username": "gm", "password": "bricks", "next": "/admin/"}
    assert "Border War" in client.post("/admin/login/", fields, follow=True).text


@pytest.mark.slow
def test_a_gm_sees_nothing_of_other_campaigns_or_accounts(db):
    own, other = fill("ann"), fill("secret-sam", name="Secret War", gm=User.objects.create(username="secret"))
    other.do("edit", faction="ninjas", name="Secret Ninjas")
    other.do("edit", battlefield="dojo", name="Secret Dojo")
    other.do("edit", unit="kai", name="Secret Kai")
    other.member("gm", "player")
    own.gm.user_permissions.set(Permission.objects.all())
    LogEntry.objects.log_actions(own.gm.pk, [other.gm], 2, "Changed.")
    client, before = own.client(), other.dump()

    def seen(url, **query):
        answer = client.get(url, query, follow=True)
        assert "secret" not in answer.text.lower(), url
        return answer

    assert "/admin/auth/" not in seen("/admin/").text
    for model in MODELS:
        listing = address(model, "changelist")
        if not hasattr(admin.site.get_model_admin(model), "campaign_path"):
            assert seen(listing).status_code == 403
            continue
        path = admin.site.get_model_admin(model).campaign_path
        mine, theirs = (model.objects.filter(**{path: war.campaign.pk}) for war in (own, other))
        assert seen(listing, _facets="1").context["cl"].result_count == mine.count() > 0
        assert not client.get(listing, {"q": "secret"}).context["cl"].result_count
        if model is not Campaign:
            assert not seen(listing, **{f"{path}__id__exact": other.campaign.pk}).context["cl"].result_count
        assert client.get(address(model, "add")).status_code == 403
        for page in ("change", "history"):
            assert seen(address(model, page, mine.first().pk)).status_code == 200
            answer = seen(address(model, page, theirs.last().pk))
            assert answer.status_code == 404 or answer.redirect_chain == [("/admin/", 302)]
        client.post(
            address(model, "change", theirs.last().pk), {"command": "mend", "name": "X", "reason": "Y"}
        )
    assert other.dump() == before
    for url in (
        "/admin/autocomplete/?app_label=ledger&model_name=member&field_name=user",
        f"/admin/auth/user/{other.gm.pk}/password/",
        f"/admin/r/{ContentType.objects.get_for_model(Campaign).pk}/{other.campaign.pk}/",
    ):
        assert seen(url).status_code == 403
    assert seen("/admin/auth/").status_code == 404


def test_the_overview_says_how_things_stand_and_leads_into_everything(war):
    client, url = war.client(), address(Campaign, "change", war.campaign.pk)
    assert url in client.get(reverse("settings", args=[war.slug])).text
    overview = client.get(url)
    assert "declare an Assault" in overview.text
    assert [each.army_value for each in overview.context["standings"]] == [8, 8, 8]
    for _, door in overview.context["doors"]:
        assert client.get(door).status_code == 200, door
    war.give("pass-offensive", faction="lions")
    assert "Open development, after entry" in client.get(url).text


def test_the_log_filters_by_subject(war):
    war.do("ruling", unit="kai", defeated=True, reason="Tripped")
    found = war.client().get(address(Entry, "changelist"), {"hero": "kai"}).context["cl"].result_list
    assert [each.type for each in found] == ["ruling", "introduce-hero"]


def test_the_admin_works_under_the_content_security_policy(open_page):
    war = border_war()
    User.objects.filter(pk=war.gm.pk).update(is_staff=True, is_superuser=True)
    page = open_page(war.gm, f"/admin/auth/user/{war.gm.pk}/change/", width=1280)
    page.goto("/admin/ledger/member/add/")
    page.goto("/admin/factions/hero/")
    page.fill("#searchbar", "Cinder")
    page.keyboard.press("Enter")
    page.wait_for_url("**/*q=Cinder*")
    page.get_by_role("link", name="Cinder").click()
    assert page.inner_text("h1") == "Mend Cinder"
