"""A club at round 5, as its spreadsheet has it, and the taps with which its GM moves it in.

Six Factions: two teams of two, the Islanders on their own, and the GM's Monsters. It plays at two tables, so the
Dragons and the Ninjas hold the Offensives. Each player's Faction has a Hero and troops.
"""

from playwright.sync_api import expect

from ledger.models import Entry
from tests.support.chromium import submit
from tests.support.war import War

NAME, SLUG = "Tuesday Club", "tuesday-club"
STORY = "The Dragons took the mine in round 3, and nobody has forgiven them."
ROWS = [
    ("Round", 5),
    ("Dealt first", "Dragons"),
    ("Tables", 2),
    (),
    ("Faction", "HQ", "Budget", "Glory", "Sacrifice", "Alert", "Team", "Non-player"),
    ("Lions", "Lion Keep", 12.5, 3, 1, 2, "North", ""),
    ("Dragons", "Ash Hold", 7, 1, 4, 2, "South", ""),
    ("Ninjas", "Dojo", 9.25, 2, 0, 1, "North", ""),
    ("Pirates", "Fort Crumb", 15, 0, 2, 3, "South", ""),
    ("Islanders", "Bucket Bay", 4, 1, 1, 1, "", ""),
    ("Monsters", "Bone Pit", 0, 0, 0, 3, "", "yes"),
    (),
    ("Battlefield", "Owner", "Production", "Fortification"),
    ("Lion Keep", "Lions", 2, 3),
    ("Mühle", "Lions", 1, 0),
    ("Ash Hold", "Dragons", 1, 2),
    ("Old Mine", "Dragons", 2, 1),
    ("Dojo", "Ninjas", 1, 2),
    ("Fort Crumb", "Pirates", 3, 2),
    ("Bucket Bay", "Islanders", 1, 1),
    ("Bone Pit", "Monsters", 0, 4),
    ("Moor", "", 1, 0),
    (),
    ("Loot", "Value", "Owner", "Kept at"),
    ("Sun Blade", 2, "Lions", ""),
    ("Ruby", 1.5, "", "Old Mine"),
]
ARMIES = {
    "Lions": "8x Spear\n2x Rider, size 2, 2½Ü each\nLeona (Hero)",
    "Dragons": "8x Axe\nCinder (Hero)",
    "Ninjas": "Kai (Hero)\n6x Shade",
    "Pirates": "Redbeard (Hero)\n10x Deckhand",
    "Islanders": "Conch (Hero)\n5x Diver",
    "Monsters": "12x Skeleton, 0.5Ü each\nHydra, size 4, 6Ü",
}


def cells(rows=ROWS, separator="\t"):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def small_club():
    """The fields of `move-in`, with one of everything."""
    army = [{"name": "Spear", "count": 4, "card": {"move": '5"'}}, {"name": "Leona", "hero": True}]
    figures = {"budget": 60, "glory": 4, "sacrifice": 4, "alert": 2, "units": army}
    return {
        "factions": [
            {"name": "Lions", "headquarters": "Keep", "team": "North", "counters": {"Renown": 2}, **figures},
            {"name": "Dragons", "headquarters": "Hold", **figures},
            {"name": "Ninjas", "team": "North", **figures},
        ],
        "battlefields": [
            {"name": "Dojo", "owner": "Ninjas", "production": 2, "disrupted": 1},
            {"name": "Moor"},
        ],
        "loot": [{"name": "Crown", "value": 3, "owner": "Lions", "bearer": "Leona"}],
        "prisoners": [{"name": "Spear", "faction": "Lions", "captor": "Dragons"}],
        "round": 5,
        "offensive": "Dragons",
    }


class Thumb:
    """Uses a page, and counts each tap: on a link, on a button, or into a box to type or paste."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def press(self, name):
        """A link or a button that leads to another page."""
        main = self.page.get_by_role("main")
        self.taps += 1
        submit(main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first)
        return self

    def pick(self, label):
        self.taps += 1
        self.page.get_by_label(label).check()
        return self

    def paste(self, label, text):
        self.taps += 1
        self.page.get_by_label(label, exact=True).fill(text)
        return self


def move_the_club_in(page):
    """From "My campaigns", as the user `gm`, to the club's Now in round 5. Returns its `War`, and the taps."""
    thumb = Thumb(page).press("campaign").press("Move our campaign in")
    thumb.paste("Name", NAME).paste("Paste cells from your spreadsheet", cells()).press("Check it")
    expect(page.get_by_label("We already own these")).to_be_checked()
    for faction, army in ARMIES.items():
        thumb.paste(f"Army of {faction}", army)
    thumb.paste("The story so far", STORY).press("Check again")
    expect(page.locator("#faults, #doubts")).to_have_count(0)
    thumb.press("Move in")
    page.wait_for_url(f"**/c/{SLUG}/")
    assert [entry.type for entry in Entry.objects.filter(campaign__slug=SLUG)] == ["move-in"]
    return War.latest(), thumb.taps
