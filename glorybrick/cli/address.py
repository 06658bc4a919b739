"""Where the site listens, and how people reach it."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

from glorybrick.cli.startup import Problem
from ledger.network import own_addresses


@dataclass(frozen=True)
class Address:
    ip: IPv4Address | IPv6Address
    port: int

    @classmethod
    def find(cls, host: str, port: int) -> "Address":
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise Problem(
                f"--host {host!r} is not an address. Try 127.0.0.1, or 0.0.0.0 for phones."
            ) from error
        return cls(min((ip_address(entry[4][0]) for entry in found), key=lambda ip: ip.version), port)

    @property
    def own_ip(self) -> IPv4Address | IPv6Address:
        """The address at which this machine reaches the site."""
        if self.ip.is_unspecified:
            return ip_address("127.0.0.1" if self.ip.version == 4 else "::1")
        return self.ip

    @property
    def host(self) -> str:
        return str(self.own_ip) if self.ip.version == 4 else f"[{self.own_ip}]"

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    def network_urls(self) -> list[str]:
        """The addresses that phones on the same network can try."""
        if not self.ip.is_unspecified:
            return []
        return [f"http://{ip}:{self.port}" for ip in own_addresses()]

    def check_free(self) -> None:
        """Refuse a port that is in use. granian would share a busy port with its owner, and say nothing."""
        try:
            with socket.socket(socket.AF_INET if self.ip.version == 4 else socket.AF_INET6) as probe:
                if os.name == "posix":
                    # The closed connections of a server that has just stopped do not make a port busy.
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((str(self.ip), self.port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Problem(
                    f"Port {self.port} is already in use, perhaps by another Glorybrick. "
                    "Stop that one, or choose another port with --port."
                ) from error
            raise Problem(f"Cannot listen on {self.ip}, port {self.port}: {error.strerror}.") from error

    def answers(self) -> bool:
        try:
            socket.create_connection((str(self.own_ip), self.port), timeout=1).close()
        except OSError:
            return False
        return True
