"""A campaign full of photos, exported as a zip and imported again by a site that has little memory."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from time import perf_counter
from typing import Any

import requests

from benchmarks.report import Report
from benchmarks.sites import SQLITE, Sites, inside, say
from tests.support.processes import program

MB = 10**6
MEMORY = 500 * MB
LONGEST_COMMAND = 5  # seconds; one that waits 30 for SQLite's lock fails


def report_archive(report: Report, sites: Sites, megabytes: int) -> None:
    with sites.empty(SQLITE) as site, requests.Session() as session:
        say(f"Storing {megabytes:,} MB of photos...")
        gm = inside(site, "fill_album", megabytes)
        site.command[:0] = [program("prlimit"), f"--data={MEMORY}"]
        server, path = site.serve(), site.folder / "war.zip"
        session.trust_env, session.headers["Authorization"] = False, f"Token {gm['token']}"
        campaigns = f"{server.url}/api/v1/campaigns"

        say("Exporting and importing them...")
        began = perf_counter()
        with session.get(f"{campaigns}/{gm['slug']}/export/?as=zip", stream=True) as answer:
            answer.raise_for_status()
            with path.open("wb") as saved:
                saved.writelines(answer.iter_content(MB))
        exporting, began, waits = perf_counter() - began, perf_counter(), list[float]()
        with path.open("rb") as file, ThreadPoolExecutor(1) as pool:
            headers = {"Content-Type": "application/zip"}
            sending = pool.submit(session.post, f"{campaigns}/import/", file, headers=headers)
            while not waits or not wait([sending], 1).done:
                waits.append(time_a_command(server, gm))
        importing, peak = perf_counter() - began, peak_memory(server.popen.pid)
        sending.result().raise_for_status()
        same = inside(site, "count_same_photos", gm["slug"], sending.result().json()["slug"])
        rows = [
            ["the zip", f"{path.stat().st_size / MB:,.0f} MB", "", ""],
            ["export", f"{exporting:.0f} s", "", ""],
            ["import", f"{importing:.0f} s", "", ""],
            ["photos that came back the same", same, gm["photos"], report.verdict(same == gm["photos"])],
            ["peak memory", f"{peak / MB:.0f} MB", f"{MEMORY // MB} MB", report.verdict(peak <= MEMORY)],
            [
                f"slowest of {len(waits)} commands meanwhile",
                f"{max(waits):.2f} s",
                f"{LONGEST_COMMAND} s",
                report.verdict(max(waits) <= LONGEST_COMMAND),
            ],
        ]
    report.table("A campaign of photos, as a zip", ["what", "measured", "target", ""], rows)


def time_a_command(server: Any, gm: dict[str, Any]) -> float:
    began, ruling = perf_counter(), {"faction": gm["faction"], "glory": 1, "reason": "Fine painting"}
    status, answer = server.api(gm["token"], f"campaigns/{gm['slug']}/commands/ruling/", ruling)
    if status >= 300:
        raise OSError(f"a command failed during the import: {answer}")
    return perf_counter() - began


def peak_memory(pid: int) -> int:
    """The most that a process and each of its children have had resident, added up. Linux only."""
    folder = Path(f"/proc/{pid}")
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", (folder / "status").read_text())
    children = [int(child) for path in folder.glob("task/*/children") for child in path.read_text().split()]
    return int(kilobytes) * 1024 + sum(map(peak_memory, children))
