import pytest
from django.contrib.auth.models import User

from battles.models import Story
from campaign.core.state import state
from campaign.models.plans import Plan
from campaign.models.timetable import Clock, GameNight
from glorybrick.demo import forum, open_demo, story
from ledger.books import Books
from ledger.models import Campaign, Entry

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def passwords(lines):
    return dict(line.split()[:2] for line in lines[1:])


@pytest.mark.slow
def test_the_demo_is_played_once_and_left_in_a_muster(client):
    owner = User.objects.create_user("gm", password="my-own-password")
    shown = passwords(open_demo())

    assert list(shown) == ["gm2", "lions", "pirates", "ninjas", "rangers"] and len(set(shown.values())) == 5
    assert all(User.objects.get(username=name).check_password(password) for name, password in shown.items())
    assert [user.username for user in User.objects.filter(is_superuser=True)] == ["gm2"]
    owner.refresh_from_db()
    assert owner.check_password("my-own-password")

    war = Campaign.objects.get(name=story.NAME)
    now = state(Books(war))
    assert (now["round"], now["pending"], len(now["factions"])) == (9, False, 4)
    assert [battle["phase"] for battle in now["battles"]] == ["muster"]
    assert now["waiting_for"] == [story.PIRATES, story.NINJAS, story.RANGERS]
    assert {item["key"]: item["owner"] for item in now["loot"]} == {
        "sun-blade": story.NINJAS,
        "kraken-idol": story.PIRATES,
    }
    assert [unit["key"] for unit in now["units"] if unit["held_at"]] == ["signals-officer"]
    assert [each["emblem"] for each in now["factions"]] == ["lion", "skull", "star", "rocket"]
    assert all(unit["stat_card"] for unit in now["units"])

    assert Story.objects.filter(battle__key="battle-5").count() == 3 and GameNight.objects.count() == 8
    assert [(clock.stage, clock.wake_at) for clock in Clock.objects.filter(campaign=war)] == [
        ("muster", None)
    ]
    assert [plan.round for plan in Plan.objects.filter(author__username="pirates")] == [10, 10]
    client.force_login(User.objects.get(username="pirates"), "django.contrib.auth.backends.ModelBackend")
    plans = client.get(f"/api/v1/campaigns/{war.slug}/factions/{story.PIRATES}/plans/")
    assert [plan["objection"] for plan in plans.json()["waiting"]] == [None, None]

    turns = client.get(
        f"/api/v1/campaigns/{Campaign.objects.get(name=forum.NAME).slug}/battles/battle-1/turns/"
    )
    told = [(len(turn["panels"]), len(turn["orders"])) for turn in turns.json()["results"]]
    assert told == [(0, 1), (2, 2), (2, 2)]

    entries = Entry.objects.count()
    lions = User.objects.get(username="lions")
    lions.set_password("chosen-by-the-lions")
    lions.save()
    assert passwords(open_demo()) == {**shown, "lions": "(changed)"}
    assert Entry.objects.count() == entries
    assert User.objects.get(username="lions").check_password("chosen-by-the-lions")


def test_a_demo_that_is_cut_short_leaves_nothing(monkeypatch):
    def interrupt(table):
        raise KeyboardInterrupt

    monkeypatch.setattr(story, "play", interrupt)
    with pytest.raises(KeyboardInterrupt):
        open_demo()
    assert not User.objects.exists() and not Campaign.objects.exists()
