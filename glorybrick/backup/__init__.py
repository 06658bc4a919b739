"""Backups of a whole site. `docs/reference/deployment.md` describes the file."""


class BackupRefused(Exception):
    """Why a backup or a restore was not done, in words for the person who asked."""


class BackupDamaged(BackupRefused):
    """A backup's file cannot be read."""
