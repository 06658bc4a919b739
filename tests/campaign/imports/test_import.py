"""The JSON export, and its import."""

import base64
import json
import random
from collections import Counter
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from battles.models import Battle, Comment, Panel, Photo, Roll, Story
from battles.stories.pictures import prepare
from campaign.exports import formats, json_export
from campaign.imports import import_campaign
from ledger import work
from ledger.models import Campaign, Entry, Mention
from ledger.snapshots import game_models
from playbook.refusal import Refusal
from tests.campaign.test_random_campaigns import check_books, play_out_the_round
from tests.support.panels import stored_photo
from tests.support.random_play import RandomPlayer
from tests.support.walking import rolled_back
from tests.support.war import War

ROOT = Path(__file__).parents[3]
VERSION_1 = ROOT / "tests/fixtures/export-version-1.json"


def export(war, user=None):
    return b"".join(json_export.stream(war.books_for(user or war.gm)))


def imported(content):
    war = War.__new__(War)
    war.gm = User.objects.get_or_create(username="importer")[0]
    war.slug = import_campaign(war.gm, content).slug
    return war


def but_for_the_import(content):
    found = json.loads(content)
    assert found["entries"].pop()["type"] == "import"
    found["campaign"]["revision"] -= 1
    return found


def check_round_trip(war):
    first = export(war)
    copy = imported(first)
    again = but_for_the_import(export(copy))
    again["campaign"]["slug"] = war.slug
    assert again == json.loads(first)
    assert copy.state | {"slug": war.slug, "revision": war.campaign.revision} == war.state
    return copy


def picture(**options):
    saved = BytesIO()
    Image.effect_noise((24, 16), 40).convert("RGB").save(saved, "JPEG", **options)
    return saved.getvalue()


def add_photo(war, **columns):
    return stored_photo(campaign=war.campaign, author_name="gm", **vars(prepare(picture())), **columns)


def stored():
    return [model._base_manager.count() for model in (Campaign, Entry, Story, Photo, *game_models().values())]


def test_every_column_is_exported_and_documented_or_deliberately_left_out():
    named = {section.model: [*section.fields, "void"] for section in json_export.SECTIONS}
    assert set(named) == set(game_models().values())
    manual = (ROOT / "docs/reference/export-format.md").read_text(encoding="utf-8")
    told = {section.model: section.fields for section in json_export.SECTIONS}
    for model, fields, left_out in [
        (
            Campaign,
            json_export.CAMPAIGN_FIELDS,
            "one_battle undo_floor pending_since archived created_at time_zone deadlines reminder_hours paused_at "
            "held_waits replays pictures hosted_battles open_offers front_page",
        ),
        (Entry, json_export.ENTRY_FIELDS, "user changes given_for by_gm idempotency_key"),
        (Mention, json_export.MENTION_FIELDS, "entry revision"),
        (Story, json_export.STORY_FIELDS, "author hidden comment_count"),
        (Comment, json_export.COMMENT_FIELDS, "story author hidden"),
        (Panel, ["text", "photo"], "story position key"),
        (Roll, json_export.ROLL_FIELDS, "author idempotency_key"),
        (Photo, json_export.PHOTO_FIELDS, "author width height thumbnail private_to"),
    ]:
        named[model], told[model] = [*fields, *left_out.split()], fields
    for model, fields in named.items():
        assert {field.name for field in model._meta.concrete_fields} - {"id", "campaign"} == set(fields)
        assert [name for name in told[model] if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_random_campaigns_come_back_the_same_and_play_on(db, seed):
    war = War()
    random_player, seen = RandomPlayer(war, seed), set()
    for move in range(260):
        type, fields = random_player.move()
        try:
            war.give(type, **fields)
        except Refusal:
            continue
        state = war.state
        moment = (state["phase"], state["pending"], *(each["phase"] for each in state["battles"][-1:]))
        if moment not in seen or move % 25 == 0:
            seen.add(moment)
            with rolled_back():
                copy = check_round_trip(war)
                work.catch_up(copy.campaign.pk)
                check_books(copy.state)
                if state["round"]:
                    play_out_the_round(copy)
        work.catch_up(war.campaign.pk)
        if move % 30 == 0:
            add_photo(war, battlefield=war.battlefield(state["battlefields"][-1]["key"]))
        if move % 40 == 39:
            war.do("undo", to=war.campaign.revision - 3)
    assert {("offensive", True, "deployment"), ("offensive", True, "spoils")} <= seen
    play_out_the_round(war)
    war.do("end-campaign")
    check_round_trip(check_round_trip(war))


def test_an_empty_campaign_comes_back(new_war):
    check_round_trip(new_war).found("Lions", "Lion Keep")


def test_an_export_has_no_email_address_and_no_story_that_was_taken_down(war):
    ann = war.member("ann@example.org", factions=["lions"])
    war.assault("lions", "ash-hold", ["leona"])
    report = {"type": "report-result", "faction": "lions", "story": "A rude word"}
    war.do("batch", by=ann, commands=[report])
    assert b"A rude word" in export(war)
    assert b"example.org" not in export(war)
    Story.objects.all().delete()
    assert b"A rude word" not in export(war)


def test_the_version_1_export_opens_and_plays_on(db):
    war = imported(VERSION_1.read_bytes())
    assert [(each.user, each.role) for each in war.campaign.members.all()] == [(war.gm, "gm")]
    assert war.campaign.photos.get().width == 16
    floor, before = war.campaign.revision, war.dump()
    assert war.refused("undo").code == war.refused("undo", to=floor - 1).code == "too-far-back"
    play_out_the_round(war)
    RandomPlayer(war, 1).play(20)
    check_books(war.state)
    war.do("undo", to=floor)
    assert war.dump() == before


def test_an_export_is_of_one_revision_while_play_goes_on(war, monkeypatch):
    write, played = json_export._write_list, []

    def interrupted(spool, name, rows):
        if name in ("units", "entries") and name not in played:
            played.append(name)
            war.do("ruling", faction="lions", glory=len(played), reason=name)
        write(spool, name, rows)

    monkeypatch.setattr(json_export, "_write_list", interrupted)
    found = json.loads(export(war))
    assert found["factions"][0]["glory"] == 1
    assert found["entries"][-1]["revision"] == found["campaign"]["revision"] == war.campaign.revision - 1


def test_photos_are_those_that_the_caller_sees_and_lose_their_metadata(war):
    keep = war.battlefield("lion-keep")
    add_photo(war, battlefield=keep, caption="private")
    add_photo(war, battlefield=keep, caption="public", approved=True)
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    add_photo(war, battle=war.battle(), caption="undone", approved=True)
    Story.objects.get().panels.create(position=1, text="undone")
    war.do("undo")
    found = json.loads(export(war, war.member("fan", "spectator")))
    assert ([each["caption"] for each in found["photos"]], found["stories"]) == (["public"], [])
    for sent in (picture(comment="51N 4E"), picture() + b"51N 4E", picture(xmp=b"51N 4E")):
        found["photos"][0]["image"] = base64.b64encode(sent).decode()
        assert b"51N" not in bytes(imported(json.dumps(found).encode()).campaign.photos.get().image)


def test_a_file_reads_the_same_however_it_was_saved(war):
    war.do("edit", faction="lions", name='Åsa\'s "Ü" 龍')
    clean = export(war)
    assert export(war) == clean
    text = json.dumps(json.loads(clean), indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
        again = but_for_the_import(export(imported(text.encode(encoding))))
        again["campaign"]["slug"] = war.slug
        assert again == json.loads(clean)


def holder_of(found, place):
    *steps, last = [int(step) if step.isdigit() else step for step in place.split(".")]
    for step in steps:
        found = found[step]
    return found, last


def test_a_bad_file_is_refused_with_its_cause_and_place(war):
    war.assault("lions", "ash-hold", ["leona"])
    war.give("report-result", casualties=[{"unit": "axe-1", "fate": "destroyed"}])
    good, before = export(war), stored()
    files = {b"": "empty", good[:-40]: "cut short", b"[]": "not a Glorybrick", b"[" * 10**5: "nested"}
    files |= {b"PK\3\4": "zip", b'{"\xe5": 1}': "UTF-8", b'{"a": 1, "a": 1}': "two fields"}
    for place, value, cause in [
        ("version", 2, "newer Glorybrick"),
        ("units.0.faction", "nobody", "units.0.faction: there is no “nobody” among the factions"),
        ("units.1.key", "spear-1", "units.1.key: the key “spear-1” is used twice"),
        ("units.0.key", "a/b", "units.0.key: this must be a key"),
        ("units.0.size", True, "units.0.size: this must be a whole number from 0 to"),
        ("units.0.value", 1.1, "units.0.value: this must be a number in quarters"),
        ("units.0.hero", 1, "units.0.hero: this must be true or false"),
        ("units.0.gone", "x", "units.0.gone: this must be “"),
        ("units.0.name", "x" * 81, "units.0.name: this is longer than 80 characters"),
        ("units.0.notes", "\ud800", "units.0.notes: text may not hold half of a surrogate pair"),
        ("units.0.wings", 2, "units.0.wings: there is no such field"),
        ("units.0.held_at", "a\n", "units.0.held_at: this must be a key"),
        ("units.0", [], "units.0: this must be an object"),
        ("units.0", {}, "units.0.key: this is missing"),
        ("battles.0.bennies", {"a b": 1}, "battles.0.bennies.a b: this must be a key"),
        ("battles.0.report.wrecked", "x", "battles.0.report.wrecked: "),
        ("entries.0.at", "2026-03-14T19:30", "entries.0.at: this must be a time with its offset"),
        ("entries.0.inputs", {"a": [float("nan")]}, "entries.0.inputs.a: a number here"),
        ("units.0.damage", 1, "units.0.damage: damage is less than Size"),
        ("units.0.held_at", "lion-keep", "units.0.held_at: a prisoner"),
        ("units.0.name", "a\0", "units.0.name: text may not hold a NUL"),
        ("factions.0.headquarters", "dojo", "factions.0.headquarters: an HQ"),
        ("factions.0.budget", 23, "factions.0.budget: the entries add up to 22"),
        ("entries.1.revision", 1, "entries.1.revision: this must be 2"),
        ("campaign.phase", "development", "battles.0.phase: a battle is open only"),
        ("battles.0.report.wrecked", 5, "a confirmed result cannot be settled"),
    ]:
        holder, name = holder_of(found := json.loads(good), place)
        holder[name] = value
        files[json.dumps(found).encode()] = cause
    for content, cause in files.items():
        with pytest.raises(Refusal) as caught:
            import_campaign(war.gm, content)
        assert (caught.value.code, stored()) == ("invalid", before)
        assert cause in caught.value.message


ODD = [None, True, False, 0, 1, 2, -1, 0.3, 10**8, 10**30, float("inf"), "", "x", "\ud800", "locals", [], {}]


def slots(value, kind=""):
    """Each place in a file, with its kind: its path, without the numbers."""
    for name, each in value.items() if isinstance(value, dict) else enumerate(value):
        here = f"{kind}.{name}" if isinstance(name, str) else kind + "[]"
        yield here, value, name
        if isinstance(each, dict | list):
            yield from slots(each, here)


def mutated(content, dice):
    found, kinds = json.loads(content), {}
    for kind, holder, name in slots(found):
        if not kind.startswith("campaign.settings") and ".settings." not in kind:
            kinds.setdefault(kind, []).append((holder, name))
    kind = dice.choice(sorted(kinds))
    holder, name = dice.choice(kinds[kind][-dice.choice([2, 1000]) :])
    other, its = dice.choice(kinds[kind])
    if dice.random() < 0.15:
        del holder[name]
    else:
        holder[name] = dice.choice([each for each in [*ODD, *[other[its]] * 12] if each != holder[name]])
    return json.dumps(found).encode(), f"{kind} {name}"


def visit_each_kind_of_page(war):
    client, visits = war.client(), Counter()
    home = f"/c/{war.slug}/"
    battles = Battle.objects.filter(campaign=war.campaign).exclude(phase="called-off").order_by("-number")
    queue = [home, *(f"{home}battles/{battle.key}/" for battle in battles[:2])]
    met = set(queue)
    for address in queue:
        answer = client.get(address)
        assert answer.status_code < 500, address
        content = answer.getvalue()
        if answer["Content-Type"].startswith("text/html"):
            for link in LexborHTMLParser(content).css(f'a[href^="{home}"]'):
                route = resolve(path := urlsplit(link.attributes["href"]).path)
                visits[kind := (route.view_name, route.kwargs.get("format"))] += path not in met
                if path not in met and visits[kind] == 1:
                    queue.append(path)
                met.add(path)
    assert client.get(f"/api/v1/campaigns/{war.slug}/battles/").status_code == 200


@pytest.mark.slow
def test_a_mutated_file_is_refused_or_gives_a_campaign_that_works(db, parts):
    war = imported(VERSION_1.read_bytes())
    random_player, dice, outcomes = RandomPlayer(war, 3), random.Random(3), Counter()
    files = [export(war)]
    while not any(each["phase"] == "spoils" for each in war.state["battles"]):
        random_player.play(1)
    files.append(export(war))
    before = stored()
    for content, what in parts.each((at, mutated(dice.choice(files), dice)) for at in range(40)):
        print(what)  # shown if the test fails
        with rolled_back():
            try:
                copy = imported(content)
            except Refusal as refusal:
                assert (refusal.code, stored()) == ("invalid", before)
                outcomes["refused"] += 1
                continue
            outcomes["taken"] += 1
            visit_each_kind_of_page(copy)
            for name in formats.FORMATS:
                assert b"".join(formats.export(copy.books_for(copy.gm), name).pieces)
            play_out_the_round(copy)
            assert json.loads(export(copy))["campaign"]["round"] == copy.state["round"]
    assert parts.left_out or min(outcomes["refused"], outcomes["taken"]) > 3


def test_the_api_and_the_page_import_and_refuse(war, settings):
    client, content = war.client(), export(war)
    answer = client.post("/api/v1/campaigns/import/", content, "application/json")
    assert (answer.status_code, answer.json()["slug"]) == (201, "border-war-2")
    for bad in (b"", b"{", b"{}"):
        answer = client.post("/api/v1/campaigns/import/", bad, "application/json")
        assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert "Choose the export" in client.post("/import/").text
    settings.IMPORT_LIMIT = 10
    assert client.post("/import/", {"file": SimpleUploadedFile("war.json", content)}).status_code == 413


def test_importing_in_a_browser(open_page):
    page = open_page(User.objects.create(username="importer"), "/")
    page.get_by_role("link", name="Import").click()
    for content in (VERSION_1.read_bytes()[:-99], VERSION_1.read_bytes()):
        page.set_input_files("#file", {"name": "war.json", "mimeType": "application/json", "buffer": content})
        page.get_by_role("button", name="Import campaign").click()
        page.get_by_text("was imported. Add" if content.endswith(b"}\n") else "cut short").wait_for()
    assert Campaign.objects.get().members.get().user.username == "importer"
