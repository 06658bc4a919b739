"""Serve a fresh demo, and photograph it for the README and the Help. `scripts/pictures` runs this."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, ViewportSize

from tests.support import CHECKOUT
from tests.support.chromium import PROGRAMS, running_chromium, submit

PICTURES = CHECKOUT / "docs" / "pictures"
OPEN_BATTLE = "battle-9"
# The README's widths are chosen so that pictures of these two shapes stand equally tall.
PHONE: ViewportSize = {"width": 375, "height": 812}
LAPTOP: ViewportSize = {"width": 1060, "height": 1079}


@contextmanager
def demo_site(folder: str) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # The demo must never be played into a real site's database, or tell anybody about itself.
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
    command = [
        sys.executable,
        "-u",
        "-m",
        "glorybrick",
        "serve",
        "--demo",
        f"--port={port}",
        f"--data={folder}",
    ]
    with subprocess.Popen(command, cwd=CHECKOUT, env=kept, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("is ready at" in line for line in server.stdout or ()):
                sys.exit("pictures: the demo did not start.")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def save(page: Page, name: str) -> None:
    shot = page.screenshot(scale="device" if page.viewport_size == PHONE else "css")
    picture = Image.open(BytesIO(shot)).convert("RGB")
    # A palette keeps the repository small.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)
    print(PICTURES / name)


def begin_combat(gm: Page, home: str) -> None:
    """The demo's last battle waits in its muster. Play on until it has a tracker."""
    gm.goto(f"{home}battles/{OPEN_BATTLE}/")
    submit(gm.get_by_role("button", name="Start without them"))
    submit(gm.get_by_role("button", name="Start the tracker"))


def main() -> None:
    if not any(map(shutil.which, PROGRAMS)):
        sys.exit("pictures: Chromium is needed, and is not on the PATH.")
    with TemporaryDirectory() as folder, demo_site(folder) as site, running_chromium() as browser:
        demo = json.loads(Path(folder, "demo.json").read_text(encoding="utf-8"))
        home = f"{site}/c/{demo['slug']}/"

        def phone_of(name: str) -> Page:
            page = browser.new_page(viewport=PHONE, device_scale_factor=1.5, reduced_motion="reduce")
            page.goto(home)
            page.fill("[name=username]", name)
            page.fill(
                "[name=password]", next(each["password"] for each in demo["accounts"] if each["name"] == name)
            )
            page.press("[name=password]", "Enter")
            page.wait_for_url(home)
            return page

        # The Pirates have a move to make.
        pirates = phone_of("pirates")
        save(pirates, "phone.png")
        pirates.set_viewport_size({"width": LAPTOP["width"], "height": 870})
        pirates.goto(f"{home}map/")
        pirates.wait_for_selector("#map-realms")
        save(pirates, "map.png")
        pirates.close()

        lions = phone_of("lions")
        lions.set_viewport_size(LAPTOP)
        lions.goto(f"{home}army/")
        save(lions, "army.png")
        lions.set_viewport_size(PHONE)
        for hub, kind, name in [("games", "skirmishes", "tracker.png"), ("duels", "duels", "duel.png")]:
            lions.goto(f"{site}/{hub}/")
            links = [link.get_attribute("href") or "" for link in lions.locator("main a").all()]
            lions.goto(site + next(link for link in links if re.fullmatch(rf"/{kind}/\d+/", link)))
            save(lions, name)

        gm = phone_of("gm")
        gm.goto(f"{home}desk/")
        save(gm, "desk.png")
        begin_combat(gm, home)
        lions.goto(f"{home}battles/{OPEN_BATTLE}/combat/")
        for rank, place in [("Knight", 1), ("Knight", 4), ("Archer", 2)]:
            lions.get_by_role("group", name=f"Lion Knights: {rank}").locator(".fig").nth(place).click()
        lions.wait_for_timeout(2000)  # for the taps to be answered
        lions.mouse.move(0, 0)
        save(lions, "combat.png")


if __name__ == "__main__":
    main()
