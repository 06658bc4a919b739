"""The wording of a change to one figure, in rulings and in previews."""

from decimal import Decimal

from playbook.words import inches

LABELS = {
    "budget": "Budget",
    "glory": "Glory",
    "sacrifice": "Sacrifice",
    "alert": "Alert",
    "production": "Production",
    "disrupted": "disrupted Facilities",
    "fortification": "Fortification",
    "size": "Size",
    "capacity_used": "capacity used",
}
# What is said when it becomes so, and when it stops being so.
FLAGS = {
    "defeated": ("defeated", "no longer defeated"),
    "destroyed": ("destroyed", "back in the Army"),
    "lost": ("lost", "found again"),
    "holds_offensive": ("holds the Offensive", "no longer holds the Offensive"),
    "absent": ("absent", "no longer absent"),
    "npc": ("a non-player Faction", "a player’s Faction"),
    "finished": ("finished developing", "not finished developing"),
}
# What is said when it is gained, when it is changed, and when it is lost.
LINKS = {
    "headquarters": ("HQ at {now}", "HQ moved from {was} to {now}", "in exile, with no HQ"),
    "owner": ("owned by {now}", "handed from {was} to {now}", "unclaimed, no longer owned by {was}"),
    "team": ("in the team {now}", "moved from the team {was} to {now}", "out of the team {was}"),
    "held_at": ("held prisoner at {now}", "moved from the prison at {was} to {now}", "set free from {was}"),
    "stat_card": ("put on the {now} card", "moved from the {was} card to {now}", "taken off the {was} card"),
    "at": ("kept at {now}", "moved from {was} to {now}", "carried off from {was}"),
    "carrier": ("carried by {now}", "handed from {was} to {now}", "no longer carried by {was}"),
    "bearer": ("borne by {now}", "passed from {was} to {now}", "no longer borne by {was}"),
}


def moved(name: str, was: object, now: object) -> str:
    if name in FLAGS:
        return FLAGS[name][not now]
    if name in LINKS:
        return LINKS[name][0 if not was else 2 if not now else 1].format(was=was, now=now)
    return f"{LABELS.get(name, name.replace('_', ' '))} from {_shown(name, was)} to {_shown(name, now)}"


def _shown(name: str, value: object) -> str:
    if isinstance(value, Decimal):
        return inches(value)
    return f"{value}″" if name == "damage" else f"“{value}”" if name == "name" else str(value)
