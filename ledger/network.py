"""This machine's addresses on its networks. They are read from the system, and no packet is sent."""

from contextlib import suppress
from ipaddress import IPv4Address
from typing import cast

import netifaces
from django.conf import settings


def network_url() -> str:
    """The site's address for phones as it is now, since a laptop changes networks. Empty if there is none."""
    if settings.NETWORK_URL or not settings.NETWORK_PORT:
        return str(settings.NETWORK_URL)
    return next((f"http://{ip}:{settings.NETWORK_PORT}" for ip in own_addresses()), "")


def own_addresses() -> list[IPv4Address]:
    """This machine's network addresses.

    The default route's first. A virtual machine's or a container's bridge never has that route.
    """
    defaults = cast(dict[int, tuple[str, str]], netifaces.gateways().get("default", {}))
    _, routed = defaults.get(netifaces.AF_INET, ("", ""))
    found = []
    for interface in sorted(netifaces.interfaces(), key=lambda name: name != routed):
        with suppress(ValueError):  # it has just been unplugged
            found += [
                IPv4Address(each["addr"])
                for each in netifaces.ifaddresses(interface).get(netifaces.AF_INET, [])
            ]
    return [ip for ip in found if not ip.is_loopback and not ip.is_link_local]
