"""What a skirmish's players are called to each other. A username may be an email address, so none is given whole."""

from collections import Counter
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from playbook.names import public_name


class PlayerNames:
    def __init__(self, usernames: Iterable[str], reader: User) -> None:
        self._usernames, self._own = set(usernames), reader.get_username()
        self._counts = Counter(map(public_name, self._usernames))

    def shown(self, username: str) -> str:
        """The reader's own is whole. Others are cut at the @, and marked if two would then be alike."""
        name = public_name(username)
        if username in (name, self._own):
            return username
        if self._counts[name] <= (username in self._usernames):
            return name
        # No username holds a ~.
        return f"{name}~{salted_hmac('glorybrick.player', username, algorithm='sha256').hexdigest()[:6]}"

    def username(self, given: str) -> str:
        """The player who is shown as `given`. Anything else comes back as it is."""
        return next((each for each in self._usernames if self.shown(each) == given), given)
