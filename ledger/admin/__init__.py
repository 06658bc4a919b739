"""Members and the log in the admin, and what the other apps' admins are built on."""

from ledger.admin import log, members

__all__ = ["log", "members"]
