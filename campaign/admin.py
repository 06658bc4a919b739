"""Where Django looks for admin pages. Each feature registers its own."""

import campaign.core.admin.overview
import campaign.core.admin.table_games
import campaign.gm.admin.holdings
import campaign.maps.admin
import campaign.members.admin
import campaign.notices.admin
import campaign.posts.admin
import campaign.timetable.admin
import campaign.turns.admin  # noqa: F401
