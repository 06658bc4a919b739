"""The site's address, as somebody else's phone must be given it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host

from ledger.network import network_url

# Names that end so are reserved for a network's own use, or are commonly given to it.
PRIVATE_ENDINGS = (".localhost", ".local", ".localdomain", ".internal", ".home.arpa", ".home", ".lan")
OPEN_PATHS = ("/b/", "/rules/", "/help/")


def absolute(request: HttpRequest, path: str) -> str:
    """The owner's address if there is one; else the asker's, unless that is this machine's name for itself."""
    asked = f"{request.scheme}://{request.get_host()}"
    site: str = settings.SITE_URL or (is_loopback(asked) and network_url()) or asked
    return site + path


def is_loopback(url: str) -> bool:
    """Whether an address works on this machine alone."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def public_site(request: HttpRequest | None = None) -> str:
    """The site's address on the internet; or nothing, if it is only on this machine or its network."""
    site = absolute(request, "") if request else settings.SITE_URL
    return site if _is_on_internet(urlsplit(site).hostname or "") else ""


def is_open_to_strangers(url: str) -> bool:
    """Whether somebody outside could follow a link. Most of this site's own pages would ask them to sign in."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    host = parts.hostname or ""
    ours = [urlsplit(settings.SITE_URL).hostname, *settings.ALLOWED_HOSTS]
    if validate_host(host, [each for each in ours if each and each != "*"]):
        return _is_on_internet(host) and parts.path.startswith(OPEN_PATHS)
    return parts.scheme == "mailto" or _is_on_internet(host)


def _is_on_internet(host: str) -> bool:
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host.rstrip(".") and not host.rstrip(".").endswith(PRIVATE_ENDINGS)
