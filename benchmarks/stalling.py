"""How fast a page answers while many phones have stopped half-way through an upload or a download."""

import socket
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from benchmarks.report import Report
from benchmarks.sites import SQLITE, Sites, inside
from tests.support.processes import Server

UPLOADS, DOWNLOADS = 200, 50
WARMING, LAPS = 10, 50
PATIENCE = 60  # seconds, after which the site gives a stalled phone up
MOST_SLOWDOWN = 1.2  # two quiet servers can differ by this much


def stall(server: Server, seat: dict[str, str], phones: ExitStack) -> None:
    def ask(line: str, rest: bytes) -> socket.socket:
        phone = phones.enter_context(socket.socket())
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        phone.settimeout(60)
        phone.connect(("127.0.0.1", server.port))
        phone.sendall(f"{line} HTTP/1.1\r\nHost: localhost\r\nCookie: {seat['cookie']}\r\n".encode() + rest)
        return phone

    export = f"GET /api/v1/campaigns/{seat['slug']}/export/"
    for phone in [ask(export, b"\r\n") for _ in range(DOWNLOADS)]:
        if phone.recv(12) != b"HTTP/1.1 200":
            raise OSError("The export was refused.")
    for _ in range(UPLOADS):
        ask("POST /import/", b"Content-Length: 1000000\r\n\r\n" + bytes(500_000))


def time_page(server: Server, seat: dict[str, str]) -> float:
    began = perf_counter()
    status, _, page = server.fetch(f"/c/{seat['slug']}/", headers={"Cookie": seat["cookie"]})
    if status != 200 or b"War 0" not in page:
        raise OSError("The campaign's page was refused.")
    return perf_counter() - began


def report_stalls(report: Report, sites: Sites) -> None:
    with sites.empty(SQLITE) as site, ExitStack() as phones:
        [[seat, *_]] = inside(site, "found_campaigns", 1, 5)
        inside(site, "add_large_photo")
        # Two servers take turns, so that the machine's drift falls on both alike.
        servers = site.serve(), site.serve()
        began = perf_counter()
        stall(servers[1], seat, phones)
        laps = [[time_page(server, seat) for server in servers] for _ in range(WARMING + LAPS)]
        if perf_counter() - began > PATIENCE:
            raise OSError("The machine is too busy: the stalled phones were given up before the last lap.")
    quiet, stalled = zip(*laps[WARMING:], strict=True)
    slowdown = median(stalled) / median(quiet)
    row = [f"{median(each) * 1000:.1f} ms" for each in (quiet, stalled)]
    row += [f"{slowdown:.2f}×", f"{MOST_SLOWDOWN}×", report.verdict(slowdown <= MOST_SLOWDOWN)]
    heads = [
        "with none",
        f"with {UPLOADS} uploads and {DOWNLOADS} downloads",
        "slowdown",
        "at most",
        "target",
    ]
    report.table("The campaign page while phones are stalled", heads, [row])
