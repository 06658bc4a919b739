"""A backup that was made once, and is never made again, restores under every later migration.

It holds the demo, with its ninth battle in combat. No account in it has a password or a token.
"""

import json
from functools import partial

from tests.glorybrick.test_backup import done, manage
from tests.support import CHECKOUT

VERSION_1 = CHECKOUT / "tests/fixtures/backup-version-1.glorybrick"
SLUG = "the-war-of-the-sun-blade"
WAR = f"campaigns/{SLUG}/"
# Each page, and something on it that comes from the backup.
PAGES = {
    f"/c/{SLUG}/": "Lion Knights",
    f"/c/{SLUG}/factions/lion-knights/": "Sir Aldric",
    f"/c/{SLUG}/battles/battle-8/": "A sketch of the Rangers",
    f"/c/{SLUG}/battles/battle-9/": "Catapult",
    f"/c/{SLUG}/history/": "Casualties at Skull Cove",
    f"/c/{SLUG}/map/": "Shipwreck Reef",
    f"/c/{SLUG}/gazette/5/": "turning the Cannon round",
    f"/c/{SLUG}/timetable/": "the club hall",
    "/skirmishes/1/": "Trouble at the Toy Shelf",
    "/skirmishes/2/": "The Kitchen Table Crossing",
    "/skirmishes/3/": "Last Stand on the Rug",
    "/duels/2/": "Life",
}
SIGN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="gm"), "django.contrib.auth.backends.ModelBackend")
print(client.cookies.output(attrs=[], header="", sep=";").strip())
"""


def answered(server, token, path, body=None):
    status, answer = server.api(token, path, body)
    assert status == 200, (path, answer)
    return answer


def test_the_version_1_backup_restores_and_plays_on(installation):
    assert "1 campaign, 5 accounts and 1 photo" in done(installation, "restore", VERSION_1)
    signed_in = {"Cookie": manage(installation, "shell", "-v0", "-c", SIGN_IN).strip()}
    token, server = installation.token("gm"), installation.serve()
    ask = partial(answered, server, token)

    for path, words in PAGES.items():
        status, _, page = server.fetch(path, headers=signed_in)
        assert status == 200 and words in page.decode(), path
    assert server.fetch(f"/api/v1/{WAR}photos/1/image/", headers=signed_in)[2].startswith(b"\xff\xd8")
    exported = json.loads(server.fetch(f"/api/v1/{WAR}export/", headers=signed_in)[2])
    assert (len(exported["battles"]), len(exported["entries"])) == (9, 239)

    # The oldest entries' images must still fit the tables, so go back to the start and return.
    before = ask(WAR)
    assert len({each["emblem"] for each in before["factions"]} - {""}) == 4
    assert [battle["phase"] for battle in before["battles"]] == ["combat"]
    assert "Casualties at Skull Cove" in ask(f"{WAR}commands/undo/", {})["summary"]
    ask(f"{WAR}commands/undo/", {"to": 1})
    assert [faction["key"] for faction in ask(WAR)["factions"]] == ["lion-knights"]
    ask(f"{WAR}commands/undo/", {"to": before["revision"]})
    assert ask(WAR) == before | {"revision": before["revision"] + 3}

    # Its entries say nothing of whom they were given for, so a migration has worked that out.
    ask(f"{WAR}commands/undo/", {"to": ask(f"{WAR}history/?kind=recruit")["results"][0]["revision"]})
    for faction in ("lion-knights", "skull-pirates"):
        assert "took back" in ask(f"{WAR}commands/take-back/", {"faction": faction})["summary"]
    ask(f"{WAR}commands/undo/", {"to": before["revision"]})

    report = {"type": "report-result", "conceded": ["skull-pirates"]}
    ask(f"{WAR}commands/batch/", {"commands": [report]})
    assert ask(f"{WAR}battles/battle-9/")["victor"] == "lion-knights"

    for skirmish in ("skirmishes/1/", "skirmishes/2/", "skirmishes/3/"):
        table = ask(f"{skirmish}table/")
        ask(f"{skirmish}undo/", {})
        assert ask(f"{skirmish}table/") | {"revision": 0} != table | {"revision": 0}

    duel = ask("duels/2/")
    assert ask("duels/2/moves/", duel["moves"][0]) != duel
    ask("duels/2/concede/", {})
    assert ask("duels/2/replay/?step=0")["you"]["field"] == []
    assert ask(f"duels/2/replay/?step={duel['moves'][0]['step']}")["you"]["hand"] == duel["you"]["hand"]
