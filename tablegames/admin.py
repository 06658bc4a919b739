"""Where Django looks for admin pages. Each feature registers its own."""

import tablegames.armies.admin
import tablegames.duels.admin
import tablegames.skirmishes.admin  # noqa: F401
