"""Bodies that work, by operation, where the API fuzzer would not hit on one. `World` adds those that hold ids."""

from tests.support.moving_in import cells, small_club

PASSWORD = "two by four"
SHEET = cells().encode()
SIDES = [{"name": "Reds", "army": "2x Knight"}, {"name": "Blues", "army": "3x Pirate\nRedbeard (Hero)"}]
ONE_BATTLE = {"place": "Pier", "sides": SIDES, "sealed": True, "together": False, "hours": 24}
DEAL = {
    "faction": "lions",
    "to": "dragons",
    "give": {"budget": 1, "glory": 1, "units": ["spear-2"], "prisoners": ["axe-1"]},
    "get": {"sacrifice": 1, "counters": {"renown": 1}},
}
ORDERS = {"faction": "lions", "text": "Charge!"}
LOSSES = {"casualties": [{"unit": "axe-2", "fate": "destroyed", "by": "lions"}]}
UPLOADED_CLUB = {"file": SHEET, "name": "Tuesdays", "owned": True, "story": "So far, so good."}

EXAMPLES = {
    "change-email": {"email": "gm@example.org", "password": PASSWORD},
    "change-password": {"old_password": PASSWORD, "new_password": "one by sixteen"},
    "seat-new-account": {"username": "cat", "role": "player", "factions": ["ninjas"], "password": PASSWORD},
    "name-host": {"host": "gm", "sealed": True, "together": True, "hours": 24},
    "give-orders": ORDERS,
    "set-turn-draft": LOSSES,
    "publish-turn": {"panels": [{"text": "They charged."}], **LOSSES},
    "grant": {
        "faction": "lions",
        "reason": "For painting",
        "budget": 2,
        "alert": 1,
        "units": [{"name": "Bow", "count": 2}],
        "loot": [{"name": "Cup", "value": 1}],
    },
    "move-in": small_club(),
    "set-attendance": {"absent": ["ninjas"]},
    "set-counter": {"name": "Fame", "per_round": 1, "per_victory": 1},
    "set-goal": {"at_least": 50, "last_round": 9},
    "set-npc": {"faction": "ninjas", "npc": True},
    "set-teams": {"teams": [{"name": "North", "factions": ["lions", "ninjas"]}]},
    "strike-deal": DEAL,
    "make-offer": DEAL | {"note": "Fair?"},
    "suppose-attack": {"battlefield": "ash-hold", "units": ["leona", "spear-1"]},
    "move-places": {"places": {"ford": [7, 7]}},
    "next-battle": {"place": "Dock", "restore": True, "reinforcements": {"reds": "2x Archer"}},
    "save-house-rules": {"name": "Fridays", "settings": {"alert_prices": [1, 2], "victory_glory": 1}},
    "preview-move-in": UPLOADED_CLUB,
    "move-in-from-sheet": UPLOADED_CLUB,
    "preview-a-battle": ONE_BATTLE,
    "host-a-battle": ONE_BATTLE,
}
