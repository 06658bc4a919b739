"""Host a battle: a campaign of one forum battle, whose players need meet none of its bookkeeping."""
