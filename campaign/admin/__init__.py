"""A campaign's overview in the admin, and the rows that can be mended there."""

from campaign.admin import holdings, overview

__all__ = ["holdings", "overview"]
