"""A small vocabulary for playing in tests, and the guard on game tables."""

import pickle
import re
from functools import lru_cache

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from battles.models import Battle
from campaign.core.state import state
from factions.models import Battlefield, Faction, Loot, Unit
from factions.seating import seat
from ledger import gateway, work
from ledger.access.caller import admit
from ledger.books import Books
from ledger.models import Campaign, Entry, Mention
from ledger.queries import rows_where
from ledger.snapshots import columns, game_models, snapshot
from playbook.refusal import Refusal
from tests.support.copies import copied

WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "(\w+)"', re.IGNORECASE)


@pytest.fixture(autouse=True)
def only_the_gateway_writes(request):
    if {"transactional_db", "live_server"} & set(request.fixturenames):
        request.getfixturevalue("transactional_db")  # first, so that its closing flush comes after the guard
    guarded = {model._meta.db_table for model in [*game_models().values(), Entry, Mention]}

    def guard(execute, sql, params, many, context):
        if (match := WRITE.match(sql)) and match[1] in guarded and not gateway.writing.get():
            raise AssertionError(f"A game table was written outside the gateway: {sql}")
        return execute(sql, params, many, context)

    with connection.execute_wrapper(guard):
        yield


class War:
    """One campaign. Commands are the GM's unless `by` names a user, and owed work is done at once."""

    def __init__(self, name="Border War", gm=None, **settings):
        self.gm = gm or User.objects.get_or_create(username="gm")[0]
        self.slug = gateway.open_campaign(self.gm, name, settings).slug

    @classmethod
    def latest(cls):
        """The campaign that the user `gm` opened last."""
        war = cls.__new__(cls)
        war.gm, war.slug = User.objects.get(username="gm"), Campaign.objects.latest("pk").slug
        return war

    @property
    def campaign(self):
        [campaign] = rows_where(Campaign, {"slug": self.slug})
        return campaign

    @property
    def books(self):
        return Books(self.campaign)

    def books_for(self, user):
        return Books(*admit(user, self.slug))

    @property
    def state(self):
        return state(self.books)

    def do(self, type, by=None, **fields):
        entry = self.give(type, by, **fields)
        if entry.campaign.pending:
            work.catch_up(entry.campaign_id)
        return entry

    def give(self, type, by=None, **fields):
        """Leaves any work owed, except in a transactional test."""
        return gateway.run(self.slug, by or self.gm, type, fields)

    def refused(self, type, by=None, **fields):
        """The refusal of a command that must change nothing."""
        before = self.dump(), self.campaign.revision
        with pytest.raises(Refusal) as caught:
            self.give(type, by, **fields)
        assert (self.dump(), self.campaign.revision) == before
        return caught.value

    def member(self, username, role="player", factions=()):
        user = User.objects.get_or_create(username=username)[0]
        seat(self.campaign, user, role, factions)
        return user

    def client(self, user=None):
        client = Client()
        client.force_login(user or self.gm, "django.contrib.auth.backends.ModelBackend")
        return client

    def found(self, name, headquarters, troops=None, count=6, hero=None, **figures):
        key = self.do("found-faction", name=name, headquarters=headquarters, **figures).created[0]
        if troops:
            self.do("recruit", faction=key, name=troops, count=count)
        if hero:
            self.do("introduce-hero", faction=key, name=hero)
        return key

    def assault(self, faction, battlefield, units, garrison=None):
        """Leaves the battle in deployment. Without `garrison`, all who fit stand."""
        [key] = self.do("declare-offensive", faction=faction, kind="assault", battlefield=battlefield).created
        self.do("muster", battle=key, faction=faction, units=units)
        if garrison is not None:
            self.do("muster", battle=key, faction=self.battle(key).defender.key, garrison=garrison)
        self.do("close-muster", battle=key, force=True)
        return key

    def to_development(self):
        for key in self.state["offensives"]:
            self.do("pass-offensive", faction=key)

    def next_round(self):
        self.to_development()
        self.do("close-development")

    def row(self, model, key):
        return self.books.keyed(model, [key])[key]

    def faction(self, key):
        return self.row(Faction, key)

    def battlefield(self, key):
        return self.row(Battlefield, key)

    def unit(self, key):
        return self.row(Unit, key)

    def loot(self, key):
        return self.row(Loot, key)

    def battle(self, key="battle-1"):
        return self.row(Battle, key)

    def dump(self):
        """Every column of every live game row."""
        campaign = self.campaign
        rows = {kind: live_rows(model, campaign.pk) for kind, model in game_models().items()}
        return {"campaign": {name: getattr(campaign, name) for name in snapshot(campaign)}, **rows}


def live_rows(model, campaign_id):
    """The table is read at every call, but the ORM, which costs far more, only if it holds something new."""
    with connection.cursor() as cursor:
        sql = f'SELECT * FROM "{model._meta.db_table}" WHERE campaign_id = %s AND NOT void ORDER BY id'
        cursor.execute(sql, [campaign_id])
        return pickle.loads(pickled_rows(model, campaign_id, repr(cursor.fetchall())))


@lru_cache(256)
def pickled_rows(model, campaign_id, as_stored):
    rows = model.objects.filter(campaign_id=campaign_id).order_by("pk")
    return pickle.dumps(list(rows.values("pk", *columns(model), *model.TOTALS)))


@copied
def border_war(**settings):
    """Round 1, with the Lions to move. Each Faction has six troops, a Hero, and 22Ü."""
    war = War(**settings)
    war.found("Lions", "Lion Keep", "Spear", hero="Leona")
    war.found("Dragons", "Ash Hold", "Axe", hero="Cinder")
    war.found("Ninjas", "Dojo", "Shade", hero="Kai")
    war.do("start-campaign")
    return war


@pytest.fixture
def war(db):
    return border_war()


@pytest.fixture
def new_war(db):
    """A campaign in setup, with nothing in it."""
    return War()
