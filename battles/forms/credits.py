"""How the result form asks which Faction did something."""

from collections.abc import Iterable

from playbook.names import likeness, told_apart
from playbook.refusal import invalid

MOST_LISTED = 4


class Credits:
    """The Factions in a battle, by name.

    A few are listed in every menu. In a bigger battle those menus would grow with the square of its size,
    so a name is typed into a box instead, and the page lists the names once as suggestions.
    """

    LIST = "faction-names"  # the id of that list

    def __init__(self, factions: Iterable[tuple[str, str]]) -> None:
        self.names = dict(told_apart(factions))
        self.typed = len(self.names) > MOST_LISTED
        self._keys = {key: key for key in self.names} | {
            likeness(name): key for key, name in self.names.items()
        }

    def name_of(self, key: str | None) -> str:
        return self.names.get(key, key) if key else ""

    def key_of(self, text: str, field: str) -> str | None:
        """The Faction that was typed, if one was."""
        if not text.strip():
            return None
        if key := self._keys.get(likeness(text)):
            return key
        raise invalid(f"No Faction in this battle is called “{text[:80]}”. Pick a name from the list.", field)
