"""A campaign's overview in the admin, and the rows that can be mended there."""

from campaign.admin import holdings, invites, maps, notices, overview, table_games, timetable

__all__ = ["holdings", "invites", "maps", "notices", "overview", "table_games", "timetable"]
