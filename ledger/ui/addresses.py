"""The site's address, as somebody else's phone must be given it."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from ledger.network import network_url


def absolute(request: HttpRequest, path: str) -> str:
    """The owner's address if there is one; else the asker's, unless that is this machine's name for itself."""
    asked = f"{request.scheme}://{request.get_host()}"
    site: str = settings.SITE_URL or (is_loopback(asked) and network_url()) or asked
    return site + path


def is_loopback(url: str) -> bool:
    """Whether an address works on this machine alone."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
