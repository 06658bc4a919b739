"""How a member is named in a file that may be passed around."""


def signature(username: str) -> str:
    """Some people take their email address for a username."""
    return username.partition("@")[0] or username
