"""The War of the Sun Blade: eight rounds played, and a ninth that waits in its muster."""

from glorybrick.demo.table import Storyteller

NAME = "The War of the Sun Blade"
SETTINGS = {"start_alert": 2}
LIONS, PIRATES, NINJAS, RANGERS = "lion-knights", "skull-pirates", "shadow-ninjas", "star-rangers"
PLAYERS = {LIONS: "lions", PIRATES: "pirates", NINJAS: "ninjas", RANGERS: "rangers"}


def found_factions(table: Storyteller) -> None:
    for name, headquarters, colour, shape, emblem in [
        ("Lion Knights", "Lion Keep", "#c91a09", "shield", "lion"),
        ("Skull Pirates", "Skull Cove", "#f2b705", "banner", "skull"),
        ("Shadow Ninjas", "Hidden Dojo", "#237841", "round", "star"),
        ("Star Rangers", "Moonbase Nine", "#0055bf", "hexagon", "rocket"),
    ]:
        crest = {"colour": colour, "crest_shape": shape, "emblem": emblem}
        table.gm_does("found-faction", name=name, headquarters=headquarters, **crest)
    for name, owner in [
        ("Mill Ford", LIONS),
        ("Rum Island", PIRATES),
        ("Bamboo Pass", NINJAS),
        ("Crater Mine", RANGERS),
    ]:
        table.gm_does("add-battlefield", name=name, owner=owner, production=1, fortification=1)
    table.gm_does("add-battlefield", name="Old Quarry", production=1, fortification=1)
    table.gm_does("add-battlefield", name="Whispering Woods", production=2)


def play(table: Storyteller) -> None:
    raise_armies(table)
    for play_round in [
        the_troll_cave,
        the_old_quarry,
        the_theft,
        rum_island_falls,
        the_betrayal,
        the_sunken_temple,
        the_rescue,
        the_quarry_holds,
    ]:
        play_round(table)
        table.next_round()
    the_reckoning(table)


def raise_armies(table: Storyteller) -> None:
    table.introduce(LIONS, "Sir Aldric")
    table.recruit(LIONS, 8, "Knight")
    table.recruit(LIONS, 4, "Archer")
    table.recruit(LIONS, 1, "Royal Herald", value=2, command_die=6)
    table.recruit(LIONS, 1, "Lancer", size=2, value=2, notes="On the only horse that still has its saddle.")
    table.recruit(LIONS, 1, "Catapult", size=3, value=4)

    table.introduce(PIRATES, "Captain Redbeard")
    table.recruit(PIRATES, 10, "Swabbie")
    table.recruit(PIRATES, 4, "Musketeer", value=1.25)
    table.recruit(PIRATES, 1, "First Mate", value=2, command_die=8)
    table.recruit(PIRATES, 1, "Cannon", size=2, value=3)

    table.introduce(NINJAS, "Master Kaze")
    table.recruit(NINJAS, 10, "Ninja")
    table.recruit(NINJAS, 3, "Star Thrower")
    table.recruit(NINJAS, 1, "Smoke Scout", value=1.5, scout=True)
    table.recruit(NINJAS, 1, "Sensei", value=2, command_die=8)
    table.recruit(NINJAS, 1, "Battle Kite", size=2, value=2)

    table.introduce(RANGERS, "Commander Vega")
    table.recruit(RANGERS, 8, "Ranger")
    table.recruit(RANGERS, 1, "Signals Officer", value=2, command_die=6)
    table.recruit(RANGERS, 1, "Moon Rover", size=2, value=3)
    table.recruit(RANGERS, 1, "Walker", size=3, value=5, notes="The left leg falls off. Hold it by the cab.")

    table.does(LIONS, "edit", notes="Brave, loyal, and far too quick to trust a pirate.")
    table.does(PIRATES, "edit", notes="Allies of everyone, for a while.")
    table.does(NINJAS, "edit", notes="You have not seen us.")
    table.does(RANGERS, "edit", notes="Crashed here by mistake, and need fuel to get home.")
    table.gm_does("start-campaign")


def the_troll_cave(table: Storyteller) -> None:
    table.declare(LIONS, "quest", place="Troll Cave", level=1, prize="Sun Blade")
    table.gm_does("set-locals", name="Cave Trolls", value=4)
    table.muster(LIONS, {"Sir Aldric": 1, "Knight": 4})
    table.fight(LIONS)
    table.lose(LIONS, {"Knight": 1})
    story = (
        "# The toasting fork\n\n"
        "The trolls had been using the **Sun Blade** as a toasting fork. Sir Aldric asked for it politely, "
        "then *less* politely.\n\nOne Knight was thrown clean off the table, and has not been found."
    )
    table.report(LIONS, story, locals_lost=4, loot={"prize": LIONS})

    table.does(LIONS, "add-production", battlefield="lion-keep")
    table.recruit(LIONS, 3, "Knight")
    table.recruit(PIRATES, 2, "Swabbie")
    table.recruit(NINJAS, 2, "Ninja")
    table.recruit(RANGERS, 2, "Medibot", value=1.5)


def the_old_quarry(table: Storyteller) -> None:
    table.declare(PIRATES, "raid", battlefield="old-quarry")
    table.gm_does("set-locals", name="Rock Monsters", value=4)
    table.does(NINJAS, "choose-side", side="meddler")
    table.muster(PIRATES, {"Captain Redbeard": 1, "Swabbie": 5, "First Mate": 1})
    table.muster(NINJAS, {"Master Kaze": 1, "Ninja": 3})
    table.fight(PIRATES, {PIRATES: 8})
    table.lose(PIRATES, {"Swabbie": 2}, by=NINJAS)
    table.lose(NINJAS, {"Ninja": 3}, by=PIRATES)
    story = (
        "Redbeard came to bury treasure and found that the rocks objected. The Ninjas hid behind a boulder, "
        "which then stood up and walked away."
    )
    table.report(PIRATES, story, confirmed_by=NINJAS, locals_lost=4, conceded=[NINJAS])
    table.does(PIRATES, "claim-battlefield", choice="keep")

    table.does(PIRATES, "add-production", battlefield="old-quarry")
    table.does(PIRATES, "raise-alert", glory=2, sacrifice=1)
    table.recruit(PIRATES, 3, "Swabbie")
    table.does(NINJAS, "fortify", battlefield="bamboo-pass")
    table.recruit(NINJAS, 3, "Ninja")
    table.recruit(LIONS, 2, "Archer")
    table.recruit(RANGERS, 3, "Ranger")


def the_theft(table: Storyteller) -> None:
    table.declare(NINJAS, "raid", battlefield="lion-keep")
    table.muster(NINJAS, {"Master Kaze": 1, "Ninja": 4, "Smoke Scout": 1, "Sensei": 1})
    table.garrison(LIONS, {"Sir Aldric": 1, "Knight": 4, "Archer": 4, "Royal Herald": 1})
    table.fight(NINJAS, {NINJAS: 10, f"{LIONS}:garrison": 6})
    table.does(NINJAS, "spend-bennies", count=2)
    table.lose(LIONS, {"Archer": 2}, by=NINJAS)
    table.lose(NINJAS, {"Ninja": 1}, by=LIONS)
    table.lose(NINJAS, {"Master Kaze": 1}, fate="captured", by=LIONS)
    story = (
        "In by the drain, out by the window, with the Sun Blade and the petty cash. Master Kaze held the "
        "stairs alone so that his pupils could escape, until Sir Aldric dropped a chandelier on him."
        "\n\n> A falling light casts no shadow.\n\n- **Gained:** one sword\n- **Mislaid:** one master"
    )
    table.report(NINJAS, story, confirmed_by=LIONS, loot={"sun-blade": NINJAS}, treasure={NINJAS: 3})

    table.recruit(LIONS, 2, "Archer")
    table.recruit(NINJAS, 2, "Star Thrower")
    table.recruit(PIRATES, 1, "War Parrot", size=0, value=0.5, scout=True)
    table.recruit(RANGERS, 2, "Jet Trooper", value=2)


def rum_island_falls(table: Storyteller) -> None:
    table.declare(RANGERS, "assault", battlefield="rum-island")
    table.ally(LIONS, "attacker", lead=RANGERS)
    table.muster(RANGERS, {"Commander Vega": 1, "Ranger": 5, "Signals Officer": 1, "Jet Trooper": 1})
    table.muster(LIONS, {"Knight": 3, "Lancer": 1})
    table.garrison(PIRATES, {"Swabbie": 7, "Musketeer": 2})
    table.fight(RANGERS, {RANGERS: 6})
    table.does(PIRATES, "spend-bennies", count=4)
    table.lose(PIRATES, {"Swabbie": 6}, by=RANGERS)
    table.lose(RANGERS, {"Ranger": 2}, by=PIRATES)
    table.lose(LIONS, {"Lancer": 1}, fate="active", damage=1)
    story = (
        "The Rangers needed rocket fuel, and the readings from Rum Island were off the scale. "
        "The Pirates fought hard for the barrels and hardly at all for the fort."
    )
    table.report(RANGERS, story, confirmed_by=PIRATES, conceded=[PIRATES], wrecked=1)
    table.does(RANGERS, "claim-battlefield", choice="keep")

    table.does(LIONS, "repair-unit", unit="lancer")
    table.does(LIONS, "fortify", battlefield="lion-keep")
    table.does(RANGERS, "remobilize", battlefield="rum-island")
    table.recruit(RANGERS, 3, "Ranger")
    table.does(PIRATES, "fortify", battlefield="old-quarry")
    table.recruit(PIRATES, 4, "Swabbie")
    table.recruit(PIRATES, 1, "Land Galleon", size=4, value=4, notes="It has wheels. Nobody asks why.")


def the_betrayal(table: Storyteller) -> None:
    table.declare(LIONS, "assault", battlefield="bamboo-pass")
    table.ally(PIRATES, "attacker", lead=LIONS)
    table.muster(LIONS, {"Knight": 7, "Archer": 1, "Royal Herald": 1})
    table.muster(PIRATES, {"Captain Redbeard": 1, "Musketeer": 3, "Cannon": 1})
    table.garrison(NINJAS, {"Ninja": 5, "Star Thrower": 3})
    table.fight(LIONS, {LIONS: 6})
    table.does(NINJAS, "spend-bennies", count=5)
    table.does(PIRATES, "betray")
    table.lose(NINJAS, {"Ninja": 4, "Star Thrower": 1}, by=LIONS)
    table.lose(LIONS, {"Knight": 5}, by=PIRATES)
    table.lose(PIRATES, {"Musketeer": 1}, by=LIONS)
    story = (
        "The Lions broke the gate and turned to thank their allies, who had spent the whole battle "
        "turning the Cannon round. Redbeard says that it was on the flag all along."
    )
    table.report(PIRATES, story, confirmed_by=LIONS, conceded=[LIONS, NINJAS])
    table.does(PIRATES, "claim-battlefield", choice="pillage")

    table.recruit(LIONS, 5, "Knight")
    table.does(NINJAS, "fortify", battlefield="hidden-dojo")
    table.recruit(NINJAS, 4, "Ninja")
    table.does(PIRATES, "upgrade-unit", unit="cannon", value=4)
    table.recruit(RANGERS, 1, "Hover Sled", size=2, value=2)


def the_sunken_temple(table: Storyteller) -> None:
    table.declare(PIRATES, "quest", place="Sunken Temple", level=2, prize="Kraken Idol")
    table.gm_does("set-locals", name="Shark Priests", value=9, size=2)
    table.muster(PIRATES, {"Captain Redbeard": 1, "Swabbie": 4, "First Mate": 1, "War Parrot": 1})
    table.fight(PIRATES, {PIRATES: 10})
    table.lose(PIRATES, {"Swabbie": 3})
    story = "Three Swabbies were sent ahead to count the sharks. The War Parrot flew out with the Idol."
    table.report(PIRATES, story, locals_lost=6, loot={"prize": PIRATES})

    table.recruit(PIRATES, 4, "Swabbie")
    table.does(LIONS, "raise-alert", glory=1, sacrifice=2)
    table.does(RANGERS, "give", unit="hover-sled", to=NINJAS)
    table.recruit(LIONS, 1, "Battering Ram", size=2, value=3)


def the_rescue(table: Storyteller) -> None:
    table.declare(NINJAS, "quest", place="The Dungeon Stairs", level=1, prisoner="master-kaze")
    table.does(NINJAS, "revive-hero", unit="master-kaze")
    table.introduce(NINJAS, "Little Sparrow")
    table.ally(RANGERS, "attacker", lead=NINJAS)
    table.muster(NINJAS, {"Little Sparrow": 1, "Master Kaze": 1, "Ninja": 4, "Smoke Scout": 1})
    table.muster(RANGERS, {"Commander Vega": 1, "Jet Trooper": 2})
    table.garrison(LIONS, {"Knight": 4, "Archer": 3})
    table.fight(NINJAS)
    table.does(LIONS, "spend-bennies", count=3)
    table.lose(LIONS, {"Knight": 3, "Archer": 1}, by=RANGERS)
    table.lose(NINJAS, {"Ninja": 2}, by=LIONS)
    table.lose(RANGERS, {"Jet Trooper": 1}, by=LIONS)
    story = (
        "Little Sparrow picked the lock while the Rangers made a quiet diversion with rockets. "
        "Master Kaze, who had been out of his cell since Tuesday, was waiting for them with tea."
    )
    table.report(NINJAS, story, confirmed_by=LIONS, prisoners={"master-kaze": NINJAS})

    table.recruit(LIONS, 4, "Knight")
    table.recruit(NINJAS, 2, "Ninja")
    table.recruit(RANGERS, 2, "Jet Trooper", value=2)
    table.recruit(PIRATES, 2, "Musketeer", value=1.25)


def the_quarry_holds(table: Storyteller) -> None:
    table.declare(RANGERS, "assault", battlefield="old-quarry")
    table.muster(RANGERS, {"Ranger": 6, "Signals Officer": 1, "Moon Rover": 1, "Jet Trooper": 2})
    table.garrison(PIRATES, {"Swabbie": 5, "Musketeer": 2, "Cannon": 1, "First Mate": 1})
    table.fight(RANGERS, {RANGERS: 6, f"{PIRATES}:garrison": 8})
    table.lose(RANGERS, {"Ranger": 4, "Jet Trooper": 1}, by=PIRATES)
    table.lose(RANGERS, {"Signals Officer": 1}, fate="captured", by=PIRATES)
    table.lose(RANGERS, {"Moon Rover": 1}, fate="withdrawn", damage=1)
    table.lose(PIRATES, {"Swabbie": 3}, by=RANGERS)
    story = (
        "The Moon Rover was built for low gravity, and the quarry has the usual amount. "
        "The Signals Officer is now at Skull Cove, teaching the War Parrot Morse code."
    )
    table.report(PIRATES, story, confirmed_by=RANGERS, conceded=[RANGERS], resources={RANGERS: 1})

    table.does(PIRATES, "spotlight-battlefield", name="Shipwreck Reef")
    table.recruit(PIRATES, 3, "Swabbie")
    table.does(RANGERS, "raise-alert", glory=1, sacrifice=2)
    table.recruit(RANGERS, 4, "Ranger")
    table.recruit(LIONS, 2, "Archer")


def the_reckoning(table: Storyteller) -> None:
    """The last battle, left open: the Pirates and the Ninjas owe a force, and the Rangers a side."""
    table.declare(LIONS, "assault", battlefield="skull-cove")
    table.ally(NINJAS, "attacker", lead=LIONS)
    table.muster(LIONS, {"Sir Aldric": 1, "Knight": 7, "Archer": 4, "Royal Herald": 1, "Catapult": 1})
