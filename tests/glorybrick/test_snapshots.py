"""The SQLite file that holds a PostgreSQL site's rows, which may become a site itself."""

import sqlite3
from contextlib import closing

from django.db import connections

from glorybrick.backup import snapshot
from tests.support.migrated import copy_migrated


def layout_of(path):
    """Each table's columns, links, indexes and checks, in any order, and the history of migrations."""
    with snapshot.opened(path) as alias, connections[alias].cursor() as cursor:
        look = connections[alias].introspection
        tables = {
            table: (
                {each.name: each for each in look.get_table_description(cursor, table)},
                sorted(map(repr, look.get_constraints(cursor, table).values())),
            )
            for table in look.table_names(cursor)
        }
    with closing(sqlite3.connect(path)) as file:
        indexes = set(file.execute("SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"))
        return tables, indexes, set(file.execute("SELECT app, name FROM django_migrations"))


def test_its_tables_are_those_that_the_migrations_make(transactional_db, tmp_path):
    snapshot.make_tables_like_the_sites(made := tmp_path / "made")
    assert layout_of(made) == layout_of(copy_migrated(tmp_path / "migrated"))
