"""Every byte that a new browser exchanges with the site for the campaign page, counted on the way."""

import socket
import time
from collections import Counter
from contextlib import suppress
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

from benchmarks.report import Report
from benchmarks.sites import Sites, inside
from tests.support.chromium import PHONE, running_chromium
from tests.support.processes import wait_until

MOST_BYTES = 100_000
QUIET_SECONDS = 1.5  # less than the time between polls


class Meter(ThreadingTCPServer):
    """A relay in front of the site. Unlike the page, it also sees what the service worker fetches."""

    daemon_threads = True

    def __init__(self, site_port: int) -> None:
        super().__init__(("127.0.0.1", 0), Relay)
        self.site_port = site_port
        self.passed: list[tuple[str, int]] = []  # what, and its bytes
        self.busy_at = time.monotonic()


class Relay(BaseRequestHandler):
    server: Meter

    def handle(self) -> None:
        browser, meter, path = self.request, self.server, ""
        with socket.create_connection(("127.0.0.1", meter.site_port)) as site, suppress(ConnectionError):
            while chunk := (sender := select([browser, site], [], [])[0][0]).recv(65536):
                if sender is browser and chunk.startswith(b"GET "):
                    path = chunk.split()[1].decode()
                meter.passed.append(("requests" if sender is browser else path, len(chunk)))
                meter.busy_at = time.monotonic()
                (site if sender is browser else browser).sendall(chunk)


def first_visit(sites: Sites, battles: int) -> Counter[str]:
    """Bytes received for each path, and bytes sent as "requests"."""
    with sites.after(battles) as site:
        player = inside(site, "sign_in")
        with Meter(site.serve().port) as meter, running_chromium() as chromium:
            Thread(target=meter.serve_forever, daemon=True).start()
            try:
                url = f"http://127.0.0.1:{meter.server_address[1]}"
                page = chromium.new_page(viewport={"width": PHONE, "height": 812})
                name, _, session = player["cookie"].partition(";")[0].partition("=")
                page.context.add_cookies([{"name": name, "value": session, "url": url}])
                home = f"{url}/c/{player['slug']}/"
                if not page.goto(home).ok or page.url != home:
                    raise RuntimeError(f"The browser was not shown {home}.")
                saved = "() => caches.match(location.href).then(Boolean)"
                wait_until(lambda: page.evaluate(saved), "the page's offline copy")
                wait_until(lambda: time.monotonic() - meter.busy_at > QUIET_SECONDS, "the browser to rest")
            finally:
                meter.shutdown()
    weights: Counter[str] = Counter()
    for what, size in meter.passed:
        weights[what] += size
    return weights


def report_first_visit(report: Report, sites: Sites, battles: int) -> None:
    weights = first_visit(sites, battles)
    total, sent = weights.total(), weights.pop("requests")
    endings = {"scripts": (".js",), "styles": (".css",), "icons": (".svg", ".png", ".ico")}
    kinds = {
        kind: sum(size for path, size in weights.items() if path.endswith(ending))
        for kind, ending in endings.items()
    }
    kinds = {"pages and the rest": weights.total() - sum(kinds.values()), **kinds, "requests": sent}
    figures = [f"{size / 1000:.1f} kB" for size in (*kinds.values(), total, MOST_BYTES)]
    heads = [*kinds, "in all", "at most", "target"]
    report.table("A first visit", heads, [[*figures, report.verdict(total <= MOST_BYTES)]])
