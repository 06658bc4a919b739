"""The system's answers are supplied here, so nothing depends on this machine's networks."""

import netifaces
import pytest

from ledger.network import network_url
from ledger.ui.addresses import absolute


@pytest.fixture
def machine(monkeypatch, settings):
    settings.NETWORK_PORT = "8000"

    def connect(routed=None, **addresses):
        def addresses_of(name):
            if addresses[name] is None:
                raise ValueError("You must specify a valid interface name.")
            return {netifaces.AF_INET: [{"addr": addresses[name]}]} if addresses[name] else {}

        default = {netifaces.AF_INET: ("10.0.0.1", routed)} if routed else {}
        monkeypatch.setattr(netifaces, "gateways", lambda: {"default": default})
        monkeypatch.setattr(netifaces, "interfaces", lambda: list(addresses))
        monkeypatch.setattr(netifaces, "ifaddresses", addresses_of)

    return connect


def test_a_link_has_the_default_routes_address_as_it_is_now(machine, rf):
    request = rf.get("/", headers={"Host": "localhost:8000"})
    machine("wifi", lo="127.0.0.1", virtual="192.168.56.1", wifi="10.0.0.7")
    assert absolute(request, "/join/") == "http://10.0.0.7:8000/join/"
    machine("wifi", lo="127.0.0.1", virtual="192.168.56.1", wifi="172.20.10.2")
    assert absolute(request, "/join/") == "http://172.20.10.2:8000/join/"


def test_with_no_default_route_any_usable_address_will_do(machine):
    machine(lo="127.0.0.1", cable="169.254.3.4", unplugged=None, idle="", hotspot="10.42.0.1")
    assert network_url() == "http://10.42.0.1:8000"
    machine(lo="127.0.0.1")
    assert network_url() == ""


def test_the_owners_address_wins_and_a_site_on_loopback_has_none(machine, settings):
    machine("wifi", wifi="10.0.0.7")
    settings.NETWORK_URL = "http://laptop.local:8000"
    assert network_url() == "http://laptop.local:8000"
    settings.NETWORK_URL = settings.NETWORK_PORT = ""
    assert network_url() == ""
