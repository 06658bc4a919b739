from argparse import ArgumentParser, Namespace

from django.utils import timezone

from glorybrick.backup.archive import check_source
from glorybrick.backup.restoring import restore
from glorybrick.cli.backup import contents, named_file, tidy_up_if_stopped
from glorybrick.cli.folder_lock import is_in_use
from glorybrick.cli.startup import (
    Problem,
    explained,
    load_settings,
    migrate,
    migrating_alone,
    needs_migrating,
)
from glorybrick.folder import lock

SUMMARY = "Put a backup in place. Stop the site first."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a file made by `glorybrick backup`")
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace the site's data, keeping a backup of it in the data folder",
    )


def run(arguments: Namespace) -> None:
    path = named_file(arguments.file)
    with explained(f"Cannot restore {path}"):
        check_source(path)
        folder = load_settings()
        tidy_up_if_stopped()
        # Any command that starts meanwhile waits for this lock.
        with lock(folder / "migrate.lock"):
            if is_in_use(folder):
                raise Problem(
                    f"Another Glorybrick is using {folder}. Stop its server and worker, then restore."
                )
            restored = restore(path, overwrite=arguments.overwrite, migrate_site=migrate_site)
            print(f"Restored {contents()}, as of {timezone.localtime(restored.made_at):%Y-%m-%d %H:%M}.")
    if restored.replaced:
        print(f"What it replaced is kept in {restored.replaced}")


def migrate_site() -> None:
    """Migrate with no backup first: the restore has already kept whatever the site held."""
    with migrating_alone():
        if needs_migrating():
            migrate()
