"""The way back to a lobby, which the builder's pages hand on as `?lobby=`."""

from urllib.parse import urlsplit

from django.http import HttpRequest


def lobby_of(request: HttpRequest) -> int | None:
    """Only ever made into a link: the lobby checks who is asking."""
    id = request.GET.get("lobby", "")
    return int(id) if id.isdecimal() and len(id) < 19 else None


def with_lobby(request: HttpRequest, address: str) -> str:
    if not (id := lobby_of(request)):
        return address
    parts = urlsplit(address)
    return parts._replace(query=f"{parts.query}&lobby={id}".lstrip("&")).geturl()
