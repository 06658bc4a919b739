import json

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from rest_framework.serializers import CharField

from factions.commands import army
from ledger.commands import COMMANDS
from ledger.fields import Fields, read
from playbook.refusal import Refusal
from tests.support.improviser import Improviser
from tests.support.random_play import RandomPlayer

API = "/api/v1/campaigns/"
WAR = f"{API}border-war/"
WRONG = [None, True, -1, 1.1, 1e300, 10**400, "", "x" * 30_000, "3", [], [None], [[]], {}, {"x": {}}]


def post(client, path, body):
    text = body if isinstance(body, bytes) else json.dumps(body)
    return client.post(path, text, content_type="application/json")


def outcome(response):
    body = response.json()
    assert response.status_code < 400 or body["message"]
    return response.status_code, body.get("code")


def test_creating_and_listing_campaigns(war):
    client = war.client(war.member("ann", "spectator"))
    made = post(client, API, {"name": "Sea War", "settings": {"start_budget": 12.5}})
    assert (made.status_code, made.json()["settings"]["start_budget"], made.json()["round"]) == (201, 12.5, 0)
    listed = client.get(API).json()["results"]
    assert [(each["slug"], each["role"]) for each in listed] == [
        ("sea-war", "gm"),
        ("border-war", "spectator"),
    ]
    assert [each["slug"] for each in war.client().get(API).json()["results"]] == ["border-war"]


def test_a_gm_seats_members_and_cannot_leave_the_campaign_without_one(war):
    client, ann = war.client(), war.member("ann", "spectator")

    def seat(**fields):
        return post(client, f"{WAR}members/", {"username": "ann", "role": "player", **fields})

    assert seat(factions=["lions", "ninjas"]).status_code == 201
    war.do("edit", ann, faction="ninjas", notes="Mine too.")
    assert seat(username="nobody").json()["field"] == "username"
    assert seat(factions=["tigers"]).json()["field"] == "factions"
    assert "only GM" in seat(username="gm").json()["message"]


def test_who_may_ask_is_answered_before_a_body_that_cannot_be_read(war):
    outsider = type(war.gm).objects.create(username="outsider")
    clients = [war.client(user) for user in (outsider, war.member("fan", "spectator"), war.gm)]
    path = f"{WAR}commands/recruit/"
    assert [post(client, path, b"{").status_code for client in clients] == [404, 403, 400]
    assert [client.get(path).status_code for client in clients] == [404, 405, 405]


def test_a_command_reads_its_caller_once_and_stores_its_campaign_once(war):
    client = war.client(war.member("ann", factions=["lions", "ninjas"]))
    war.do("pass-offensive", faction="lions")
    war.do("undo")  # so that the next command also ends a hold
    assault = {"faction": "lions", "kind": "assault", "battlefield": "ash-hold"}
    with CaptureQueriesContext(connection) as queries:
        assert post(client, f"{WAR}commands/declare-offensive/", assault).status_code == 200
    asked = " ".join(query["sql"].replace('"', "") for query in queries)
    parts = ("FROM ledger_campaign", "UPDATE ledger_campaign", "FROM factions_seat", "FROM battles_party")
    assert [asked.count(each) for each in parts] == [1, 1, 0, 0]
    assert war.campaign.held_waits == []


@pytest.mark.slow
def test_every_command_checks_who_is_asking(war):
    own, other = war.member("own", factions=["lions"]), war.member("other", factions=["dragons"])
    outsider = type(own).objects.create(username="outsider")
    clients = {
        user.username: war.client(user) for user in (own, other, outsider, war.member("fan", "spectator"))
    }
    samples = {"name": "X", "kind": "raid", "side": "out", "choice": "keep", "value": 2, "units": ["x"]}
    improviser = Improviser(war, seed=0)
    for name, command in COMMANDS.items():
        # The fields are read before the seat is checked, so each must be of the right type.
        body = {
            field: samples.get(
                field, "x" if isinstance(declared, CharField) else improviser.value(field, declared)
            )
            for field, declared in command.declared.items()
            if declared.required
        }
        body |= {"faction": "lions"} if "faction" in command.declared else {}
        body |= {"commands": [{"type": "pass-offensive", "faction": "lions"}]} if name == "batch" else {}
        body |= {"units": [{"name": "X"}]} if name == "recruit-list" else {}
        body |= {"name": "X"} if name == "recruit" else {}
        if name == "take-back":  # R1: what a GM gave is not a player's to take back
            war.do("edit", own, faction="lions", notes="A slip")
            war.do("edit", faction="ninjas", notes="Now it is not theirs to undo")
        path, revision = f"{WAR}commands/{name}/", war.campaign.revision
        assert outcome(post(Client(), path, body)) == (401, "unauthenticated")
        assert outcome(post(clients["outsider"], path, body)) == (404, "not-found")
        assert outcome(post(clients["fan"], path, body)) == (403, "forbidden")
        assert outcome(post(clients["other"], path, body)) == (403, "forbidden"), name
        assert war.campaign.revision == revision
        for client, may in (
            (clients["own"], not command.gm and name not in ("undo", "found-faction")),
            (war.client(), True),
        ):
            status, _ = outcome(post(client, path, body))
            assert (status != 403) == may, name
            if status == 200:
                war.do("undo", to=revision)


def test_a_player_cannot_speak_as_the_gm(war):
    ann = war.member("ann", factions=["lions"])
    war.do("declare-offensive", faction="lions", kind="quest", place="Mine", prize="Gem", level=1)
    war.do("muster", faction="lions", units=["leona"])
    assert war.refused("close-muster", ann, faction="lions", force=True).code == "forbidden"
    war.do("close-muster", force=True)
    war.do("begin-combat", ann, faction="lions")
    assert war.refused("spend-bennies", ann, faction="locals").code == "forbidden"
    assert war.refused("report-result", ann).code == "forbidden"
    assert war.refused("batch", ann, commands=[{"type": "reopen-muster"}]).code == "forbidden"
    assert war.refused("edit", ann, unit="axe-1", name="Mine").code == "not-yours"


def test_a_wrong_value_in_any_field_is_invalid_and_names_the_field(war):
    books = war.books_for(war.gm)
    for name, command in COMMANDS.items():
        for field, declared in command.declared.items():
            alone = type("Alone", (Fields,), {field: declared})
            refused = []
            for value in WRONG:
                try:
                    read(alone, {field: value})
                except Refusal as refusal:
                    refused.append((refusal.code, refusal.field.split(".")[0]))
            assert set(refused) == {("invalid", field)}, name
        with pytest.raises(Refusal, match="no such field"):
            command.read(books, {"unknown": 1})


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b"3", b"\xff\xfe{", b"[" * 100_000, b'{"name": NaN}', b'{"name": "\\ud800"}',
     b'{"\\u0000": 1}', b'{"name": ' + b"9" * 5000 + b"}", b'{"name": "a\\nb"}', b'{"name": 5}', b'{"name": " "}'],
    ids=lambda body: repr(body[:20]),
)  # fmt: skip
def test_a_broken_body_is_invalid(war, body):
    for path in (API, f"{WAR}commands/add-battlefield/", f"{WAR}members/"):
        assert outcome(post(war.client(), path, body)) == (400, "invalid")


def test_errors_outside_any_command_have_the_same_shape(war):
    client = war.client()
    assert outcome(post(client, f"{WAR}commands/fly/", {})) == (404, "not-found")
    assert outcome(client.get(f"{WAR}battles/battle-9/")) == (404, "not-found")
    assert outcome(client.get(f"{WAR}commands/undo/")) == (405, "invalid")
    assert outcome(client.post(API, {"name": "A form"})) == (400, "invalid")
    assert outcome(client.get(f"{WAR}history/?cursor=cD14")) == (400, "invalid")


def test_a_refusal_names_its_rule_and_a_batch_its_step(war):
    steps = [
        {"type": "edit", "faction": "lions", "name": "Cats"},
        {"type": "pass-offensive", "faction": "ninjas"},
    ]
    answer = post(war.client(), f"{WAR}commands/batch/", {"commands": steps}).json()
    assert (answer["code"], answer["rule"], answer["field"]) == ("not-your-turn", "O1", "commands.1")
    assert war.faction("lions").name == "Lions"


def test_a_campaign_has_room_for_so_much(new_war, monkeypatch):
    new_war.do(
        "batch",
        commands=[
            {"type": "found-faction", "name": name, "headquarters": "H"}
            for name in ["F", *map(str, range(31))]
        ],
    )
    assert "32 Factions" in new_war.refused("found-faction", name="G", headquarters="H").message
    for count in (200, 200, 68):
        new_war.do("batch", commands=[{"type": "add-battlefield", "name": "B"}] * count)
    assert "500 Battlefields" in new_war.refused("add-battlefield", name="B").message
    monkeypatch.setattr(army, "MOST_UNITS", 5)
    new_war.do("recruit", faction="f", name="U", count=5)
    assert new_war.refused("introduce-hero", faction="f", name="U").code == "invalid"
    swap = [
        {"type": "dismiss-unit", "faction": "f", "unit": "u-1"},
        {"type": "recruit", "faction": "f", "name": "U"},
    ]
    assert new_war.do("batch", commands=swap).created == ["u"]


@pytest.mark.slow
def test_history_and_battles_are_paged_whole_in_a_fixed_number_of_queries(new_war):
    RandomPlayer(new_war, seed=1).play(150)
    client, revisions, path = new_war.client(), [], f"{WAR}history/"
    while path:
        page = client.get(path).json()
        revisions += [entry["revision"] for entry in page["results"]]
        path = page["next"]
    assert revisions == list(range(new_war.campaign.revision, 0, -1))
    for path in (WAR, f"{WAR}history/", f"{WAR}battles/"):
        with CaptureQueriesContext(connection) as queries:
            answer = client.get(path).json()
        assert len(queries) <= 12
    rounds = [battle["round"] for battle in answer["results"]]
    assert rounds == sorted(rounds, reverse=True) and len(set(rounds)) > 2
    assert client.get(f"{WAR}battles/{answer['results'][-1]['key']}/").json() == answer["results"][-1]


@pytest.mark.slow
def test_the_schema_is_valid_and_describes_every_command(db, tmp_path):
    path = tmp_path / "schema.json"
    call_command("spectacular", "--validate", "--fail-on-warn", "--format", "openapi-json", "--file", path)
    schema = json.loads(path.read_text())
    assert {f"{API}{{slug}}/commands/{name}/" for name in COMMANDS} <= schema["paths"].keys()
    assert schema["components"]["schemas"]["Recruit"]["properties"]["count"]["maximum"] == 500
