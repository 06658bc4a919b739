"""A campaign's overview in the admin, and the rows that can be mended there."""

from campaign.admin import holdings, invites, overview

__all__ = ["holdings", "invites", "overview"]
