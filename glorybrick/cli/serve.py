import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from django.conf import settings
from django.db import connections

from glorybrick.cli.address import Address
from glorybrick.cli.startup import open_site
from glorybrick.cli.webserver import run_webserver

SUMMARY = "Run the site."
MOST_WORKERS = 64


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--demo", action="store_true", help="add a demo campaign and its accounts, once")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network in (default: %(default)s)"
    )
    parser.add_argument("--port", type=port, default=8000, help="(default: %(default)s)")
    parser.add_argument(
        "--workers", type=workers, default=1, metavar="N", help="web processes (default: %(default)s)"
    )


def port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def workers(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_WORKERS):
        raise ArgumentTypeError(f"give a number of web processes from 1 to {MOST_WORKERS}, not {text!r}")
    return int(text)


def run(arguments: Namespace) -> None:
    address = Address.find(arguments.host, arguments.port)
    address.check_free()
    if not os.environ.get("GLORYBRICK_ALLOWED_HOSTS") and not os.environ.get("GLORYBRICK_URL"):
        # On a club's network, phones reach a laptop by whatever name or number the router gave it.
        os.environ["GLORYBRICK_ALLOWED_HOSTS"] = address.host if address.ip.is_loopback else "*"
        if address.ip.is_unspecified:
            os.environ["GLORYBRICK_NETWORK_PORT"] = str(address.port)
    open_site()

    url = settings.SITE_URL or address.url
    lines = [f"Glorybrick is ready at {url}/"]
    lines += [f"On this network, phones can use {other}/" for other in address.network_urls()]
    lines += [f"Its data is in {settings.DATA_DIR}", ""]
    lines += demo_lines() if arguments.demo else first_account_lines(url)
    lines += ["Stop it with Ctrl-C."]

    # The web process is forked, and must not share this one's connection.
    connections.close_all()
    # Again, because a first start takes long enough for something else to take the port.
    address.check_free()
    run_webserver(address, "\n".join(lines), arguments.workers)


def first_account_lines(url: str) -> list[str]:
    from glorybrick.accounts.first import first_account_link, is_unclaimed

    return ["Make the first account here:", f"  {url}{first_account_link()}", ""] if is_unclaimed() else []


def demo_lines() -> list[str]:
    from glorybrick.demo import open_demo

    return [*open_demo(), ""]
