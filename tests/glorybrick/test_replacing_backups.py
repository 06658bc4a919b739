"""Which states of a site may replace its backup. `tests/faults/test_backups.py` has more, with real commands."""

import pytest
from django.core.management.color import no_style
from django.db import connection

from battles.models import Story
from campaign.imports import import_campaign
from glorybrick.backup import BackupRefused, archive, snapshot
from glorybrick.backup.replacing import check_replaceable
from ledger.models import Campaign
from tests.campaign.imports.test_import import export
from tests.support.war import border_war


@pytest.fixture
def war(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return border_war()


def back_up(folder, vendor):
    if not (database := folder / "site.sqlite3").exists():
        snapshot.take(database)
    archive.pack(database, path := folder / f"{vendor}club.glorybrick", vendor=vendor)
    return path


def test_a_site_that_deleted_a_story_replaces_its_backup_and_one_that_never_had_it_does_not(war, tmp_path):
    story = Story.objects.create(campaign=war.campaign, author_name="ann")
    # The first release's backups name no vendor.
    backups = [back_up(tmp_path, vendor) for vendor in (connection.vendor, "")]
    story.delete()
    for backup in backups:
        check_replaceable(backup, tmp_path / "unpacked")

    forgotten = [{"table": Story._meta.db_table, "column": "id"}]
    with connection.cursor() as cursor:
        cursor.execute(*connection.ops.sequence_reset_by_name_sql(no_style(), forgotten))
    for backup in backups:
        with pytest.raises(BackupRefused, match="later changes"):
            check_replaceable(backup, tmp_path / "unpacked")


def test_a_backup_made_during_an_import_that_then_failed_is_replaced(war, tmp_path):
    backups = []

    def fail_late(_):
        if Campaign.objects.filter(members=None, entries__isnull=False).exists():
            backups.append(back_up(tmp_path, connection.vendor))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_campaign(war.gm, export(war), report=fail_late)
    assert Campaign.objects.count() == 1
    check_replaceable(*backups, tmp_path / "unpacked")
