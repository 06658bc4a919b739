"""A story is a run of panels: who sees them, in what order, and what the older routes make of them."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from battles.models import Panel, Photo, Story
from battles.stories import panels, photo_storing, private_photos
from battles.wiring import battle_wiring
from ledger.access import spectator_link
from playbook.refusal import Refusal
from tests.battles.stories import test_report_pages
from tests.battles.stories.test_report_pages import API, BATTLE, JSON, SITE, picture
from tests.campaign.imports.test_import import check_round_trip, export, imported
from tests.support.panels import pixels, published_turn
from tests.support.walking import statements

STORIES = f"{API}battles/battle-1/stories/"
club = test_report_pages.club


def shown(answer):
    page = BeautifulSoup(answer.text, "html.parser")
    return [each.text.strip() for each in page.select(".strip-words, .strip-photo figcaption")], page


def draft_by(client, *colours):
    """A draft with these photos, and its address."""
    address = f"{API}stories/{client.post(f'{STORIES}draft/').json()['id']}/"
    return client.post(f"{address}photos/", {"photos": list(map(picture, colours))}).json(), address


def put(client, address, story, given):
    return client.put(f"{address}panels/", {"panels": given, "version": story["version"]}, JSON)


def told(club):
    """A published story: words, a red photo, words, a blue photo."""
    client = club.ana
    draft, address = draft_by(client, "red", "blue")
    red, blue = (each["photo"] for each in draft["panels"])
    given = [
        {"text": "Dawn"},
        {"text": "A *tank*", "photo": red},
        {"text": "Dusk"},
        {"text": "Boom", "photo": blue},
    ]
    put(client, address, draft, given)
    return client.post(f"{address}publish/").json(), address


@pytest.mark.slow
def test_a_draft_and_its_photos_are_for_its_writer_alone(club):
    club.gm.is_staff = club.gm.is_superuser = True
    club.gm.save()
    draft, address = draft_by(club.ana, "red")
    photo = draft["panels"][0]["photo"]
    put(club.ana, address, draft, [{"text": "SECRET plan"}, {"text": "SECRET tank", "photo": photo}])
    club.do("report-result", conceded=["lions"])
    own = [f"{SITE}photos/{photo}.jpg", f"{API}photos/{photo}/thumbnail/", f"{address}panels/"]
    assert [club.ana.get(each).status_code for each in own] == [200] * 3
    for client in (club.dan, club.boss, club.fan):
        assert [client.get(each).status_code for each in own] == [404] * 3
    assert club.boss.patch(f"{API}photos/{photo}/", {"approved": True}, JSON).status_code == 404
    assert club.boss.post(f"{address}publish/").status_code == 404
    lists = [BATTLE, f"{BATTLE}panels/", f"{BATTLE}spoils/", f"{SITE}photos/", f"{SITE}gazette/1/", STORIES]
    lists += [
        f"{API}photos/",
        f"{API}battles/battle-1/panels/",
        "/admin/battles/story/",
        "/admin/battles/photo/",
    ]
    for each in lists:
        answer = club.boss.get(each)
        assert answer.status_code == 200 and "SECRET" not in answer.text, each
        assert f"photos/{photo}" not in answer.text and f"photo/{photo}/" not in answer.text, each
    assert club.boss.get(f"/admin/battles/photo/{photo}/change/").status_code == 302
    for format in ("json", "html", "md", "bbcode"):
        assert b"SECRET" not in club.ana.get(f"{API}export/?as={format}").getvalue()
    assert ZipFile(BytesIO(club.boss.get(f"{API}export/?as=zip").getvalue())).namelist() == ["campaign.json"]

    club.ana.post(f"{address}publish/")
    assert shown(club.dan.get(BATTLE))[0] == ["SECRET plan", "SECRET tank"]
    assert shown(club.fan.get(BATTLE))[0] == ["SECRET plan"]
    assert "SECRET tank" in club.boss.get(f"{SITE}photos/").text
    club.boss.patch(f"{API}feed/stories/{draft['id']}/", {"hidden": True}, JSON)
    assert "SECRET" not in club.boss.get(BATTLE).text
    assert [each.get(own[0]).status_code for each in (club.ana, club.boss, club.dan)] == [200, 200, 404]


def test_a_private_photo_is_seen_only_by_its_features_check(club, monkeypatch):
    [sent] = club.ana.post(f"{API}battles/battle-1/photos/", {"photos": picture()}).json()
    books, battle = club.books_for(club.teller), club.battle()
    with pytest.raises(Refusal, match="not one that you added"):
        private_photos.make_private(club.books_for(club.gm), battle, sent["id"], "test")
    photo = private_photos.make_private(books, battle, sent["id"], "test")
    assert private_photos.make_private(books, battle, sent["id"], "test") == photo
    assert not (Story.everything.exists() or Photo.objects.exists())

    def statuses():
        return [each.get(sent["image"]).status_code for each in (club.ana, club.dan, club.boss)]

    assert statuses() == [404, 404, 404]
    checks = battle_wiring.private_photos
    monkeypatch.setitem(checks, "test", lambda books, asked: (books.caller.name, asked) == ("dan", photo))
    assert statuses() == [404, 200, 404]


def test_panels_are_corrected_and_the_older_routes_keep_their_meaning(club, monkeypatch):
    story, address = told(club)
    dawn, red, dusk, blue = story["panels"]
    assert shown(club.dan.get(BATTLE))[0] == ["Dawn", "A *tank*", "Dusk", "Boom"]
    Photo.objects.update(approved=True)
    assert put(club.dan, address, story, [dawn]).status_code == 403
    for bad, cause in [
        ([red, red], "two panels"),
        ([{}], "neither"),
        ([red | {"text": "x" * 2001}], "2,000"),
    ]:
        assert cause in put(club.ana, address, story, bad).json()["message"]
    put(club.ana, address, story, [blue, dawn, red | {"text": "Elm Road"}, dusk])
    assert put(club.ana, address, story, [dawn]).json()["code"] == "stale"
    assert shown(club.fan.get(BATTLE))[0] == ["Boom", "Dawn", "Dusk"]

    [old] = club.fan.get(STORIES).json()["results"]
    assert old["text"] == "Dawn\n\nDusk"
    club.ana.put(address, {"text": "Dawn\n\nNight", "version": old["version"]}, JSON)
    club.ana.patch(f"{API}photos/{red['photo']}/", {"caption": "A tank"}, JSON)
    assert shown(club.dan.get(BATTLE))[0] == ["Boom", "Dawn", "A tank", "Night"]
    assert club.ana.delete(address).status_code == 204
    assert (shown(club.dan.get(BATTLE))[0], club.fan.get(STORIES).json()["results"]) == (
        ["Boom", "A tank"],
        [],
    )

    monkeypatch.setattr(photo_storing, "MOST_IN_BATTLE", 2)
    refused = club.dan.post(f"{API}battles/battle-1/photos/", {"photos": picture("tan")})
    assert "at most 2 photos" in refused.json()["message"]
    for each in (red, blue):
        club.ana.delete(f"{API}photos/{each['photo']}/")
    assert not Story.everything.exists()


def test_a_draft_joins_what_its_writer_published_meanwhile(club):
    draft, address = draft_by(club.ana, "red")
    put(club.ana, address, draft, [draft["panels"][0] | {"text": "The gate"}])
    club.do("report-result", club.teller, faction="lions", story="We won")
    club.ana.post(f"{address}publish/")
    assert shown(club.dan.get(BATTLE))[0] == ["We won", "The gate"]
    assert (Story.everything.count(), Photo.objects.get().caption) == (1, "The gate")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A\n\nB\n\nC", "A - B - C"),
        ("A\n\nX\n\nC", "A - X - C"),
        ("X\n\nB\n\nC", "X - B - C"),
        ("A\n\nC", "A - - C"),
        ("A\n\nB\n\nC!", "A - B - C!"),
        ("AB", "AB - -"),
        ("", "- -"),
    ],
)
def test_new_words_move_no_photo(text, expected):
    old = [Panel(text=each, photo_id=1 if each == "-" else None) for each in "A-B-C"]
    assert " ".join(panel.text for panel in panels.with_words(old, text)) == expected


def test_a_long_battle_reads_in_order_a_run_at_a_time_and_costs_no_more(club):
    books, battle = club.books_for(club.teller), club.battle()

    def cost():
        with statements() as sql:
            answer = club.dan.get(BATTLE)
        return len(sql), len(shown(answer)[0])

    turns = [published_turn(books, battle, number, 4) for number in range(1, 6)]
    few = cost()
    turns += [published_turn(books, battle, number, 4) for number in range(6, 13)]
    assert cost() == few and few[0] <= 12

    Photo.objects.exclude(caption="2.2").update(approved=True)
    stranger, address, read = Client(), BATTLE, []
    stranger.cookies[spectator_link.COOKIE] = spectator_link.renew(club.campaign).key
    while address:
        texts, page = shown(stranger.get(address))
        read += texts
        address = (link := page.select_one(".strip-more a")) and link["href"]
    everything = [f"{number}.{place}" for number in range(1, 13) for place in range(5)]
    assert read == [each for each in everything if each != "2.2"]
    assert shown(stranger.get(f"{BATTLE}panels/?from=latest"))[0] == everything[-5:]
    run = stranger.get(f"{BATTLE}panels/?from={turns[2].pk}.3", headers={"HX-Request": "true"})
    assert [each.text for each in shown(run)[1].select(".strip-head b")] == ["Turn 4", "Turn 5"]
    assert [stranger.get(f"{BATTLE}panels/?from={each}").status_code for each in ("x", 10**9)] == [404, 404]
    first = club.dan.get(f"{API}battles/battle-1/panels/").json()
    rest = club.dan.get(first["next"]).json()
    assert ([each["text"] for each in first["results"] + rest["results"]], rest["next"]) == (everything, None)

    club.do("report-result", conceded=["lions"])
    gazette = club.dan.get(f"{SITE}gazette/1/")
    assert shown(gazette)[0] == everything[:12] and "more panels." in gazette.text
    assert gazette.text.index("strip-photo") < gazette.text.index("gazette-force")


def test_panels_come_through_every_export_in_order(club):
    told(club)
    published_turn(club.books_for(club.teller), club.battle(), 1, 0)
    order = ["As told by ana for Lions", "Dawn", "tank", "Dusk", "Boom", "Turn 1", "1.0"]
    for address in (
        *(f"{API}export/?as={each}" for each in ("html", "md", "bbcode")),
        f"{SITE}print/yearbook/",
    ):
        text = club.dan.get(address).getvalue().decode()
        places = [text.index(each, text.index(order[0])) for each in order]
        assert places == sorted(places), address
    copy = check_round_trip(club)
    strip = copy.client().get(f"/c/{copy.slug}/battles/battle-1/")
    assert shown(strip)[0] == ["Dawn", "A *tank*", "Dusk", "Boom", "1.0"]

    found = json.loads(export(club))
    for panel, cause in [
        ({"photo": 2}, "no photo with"),
        ({"photo": 0}, "another place"),
        ({}, "either a text"),
    ]:
        with pytest.raises(Refusal, match=cause):
            imported(
                json.dumps(
                    found | {"stories": [found["stories"][0], found["stories"][1] | {"panels": [panel]}]}
                ).encode()
            )
    older = [
        {name: each[name] for name in ("battle", "faction", "author_name", "text")}
        for each in found["stories"][:1]
    ]
    found["photos"][1]["author_name"] = "bo"
    old = imported(json.dumps(found | {"stories": older}).encode())
    runs = [
        (each.author_name, [p.text for p in each.panels.all()])
        for each in old.battle().stories.order_by("pk")
    ]
    assert runs == [("ana", ["Dawn\n\nDusk", "A *tank*"]), ("bo", ["Boom"])]


def test_an_undone_battles_story_is_attached_with_its_photos_through_the_api(war):
    began, ana = war.campaign.revision, war.member("ana", factions=["lions"])
    war.assault("lions", "ash-hold", ["leona"])
    war.ana, dan = war.client(ana), war.client(war.member("dan"))
    story, _ = told(war)
    draft, _ = draft_by(dan, "tan")
    war.do("undo", to=began)
    war.assault("lions", "ash-hold", ["leona"])
    assert [each["id"] for each in war.client().get(f"{API}unattached/stories/").json()["results"]] == [
        story["id"]
    ]
    photos = [each["id"] for each in war.client().get(f"{API}unattached/photos/").json()["results"]]
    assert len(photos) == 2
    attach, sent = f"{API}unattached/attach/", {"stories": [story["id"]], "battle": "battle-1"}
    assert dan.post(attach, sent, JSON).json()["code"] == "stale"
    assert war.ana.post(attach, {"stories": [story["id"]]}, JSON).json()["field"] == "battle"
    assert war.ana.post(f"{API}unattached/remove/", {"photos": photos[:1]}, JSON).status_code == 204
    assert war.ana.post(attach, sent, JSON).status_code == 204
    assert shown(dan.get(BATTLE))[0] == ["Dawn", "A *tank*", "Dusk"]
    assert Photo.objects.get().battle == war.battle()

    drafts = sent | {"stories": [draft["id"]]}
    assert "Your draft" in dan.get(f"{SITE}unattached/").text
    assert [each.post(attach, drafts, JSON).status_code for each in (war.client(), dan)] == [409, 204]
    assert dan.post(f"{STORIES}draft/").json() == draft and Photo.objects.count() == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_stories_and_photos_migrate_whole(club):
    club.do("report-result", conceded=["lions"])
    campaign, battle, place = club.campaign.pk, club.battle(), club.battlefield("dojo").pk
    before = [("battles", "0011_rolls_and_turn_count")]
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        old = executor.migrate(before).apps
        stories, photos = (old.get_model("battles", name).objects for name in ("Story", "Photo"))
        ana = {"campaign_id": campaign, "author_id": club.teller.pk, "author_name": "ana"}
        ben = {"campaign_id": campaign, "author_name": "ben"}
        stories.create(**ben, battle_id=battle.pk, text="*Ben's*")
        stories.create(**ana, battle_id=battle.pk, text="Ana's")
        stories.create(**ana, text="Unattached")
        for caption, columns in [
            ("Cy's", ben | {"author_name": "cy", "battle_id": battle.pk}),
            ("Gate", ana | {"battle_id": battle.pk, "approved": True}),
            ("Face", ana | {"battle_id": battle.pk, "players_only": True}),
            ("Wall", ben | {"battle_id": battle.pk}),
            ("Layout", ana | {"battlefield_id": place}),
        ]:
            photos.create(caption=caption, **columns, **vars(pixels(caption)))
        stored = list(photos.order_by("pk").values())
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert list(Photo.objects.order_by("pk").values(*stored[0])) == stored
    assert shown(club.dan.get(BATTLE))[0] == ["Ben's", "Wall", "Ana's", "Gate", "Face", "Cy's"]
    assert shown(club.fan.get(BATTLE))[0] == ["Ben's", "Ana's", "Gate"]
    assert [each["text"] for each in club.fan.get(STORIES).json()["results"]] == ["Ana's", "*Ben's*"]
    assert Story.objects.get(battle=None).text == "Unattached"
    reported = club.campaign.entries.get(revision=battle.moved_at).at
    assert set(battle.stories.values_list("published_at", flat=True)) == {reported}
