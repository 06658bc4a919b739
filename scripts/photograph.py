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
from playwright.sync_api import Page

from tests.support import CHECKOUT
from tests.support.chromium import PROGRAMS, running_chromium

PICTURES = CHECKOUT / "docs" / "pictures"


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
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # A palette keeps the repository small.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)
    print(PICTURES / name)


def main() -> None:
    if not any(map(shutil.which, PROGRAMS)):
        sys.exit("pictures: Chromium is needed, and is not on the PATH.")
    with TemporaryDirectory() as folder, demo_site(folder) as site, running_chromium() as browser:
        demo = json.loads(Path(folder, "demo.json").read_text(encoding="utf-8"))
        home = f"{site}/c/{demo['slug']}/"

        def phone_of(name: str) -> Page:
            page = browser.new_page(viewport={"width": 375, "height": 812}, device_scale_factor=1.5)
            page.goto(home)
            page.fill("[name=username]", name)
            page.fill(
                "[name=password]", next(each["password"] for each in demo["accounts"] if each["name"] == name)
            )
            page.press("[name=password]", "Enter")
            page.wait_for_url(home)
            return page

        # The Pirates have a move to make.
        page = phone_of("pirates")
        save(page, "phone.png")
        page.set_viewport_size({"width": 1200, "height": 1050})
        page.goto(f"{home}map/")
        page.wait_for_selector("#map-realms")
        save(page, "map.png")

        page = phone_of("gm")
        page.goto(f"{home}desk/")
        save(page, "desk.png")
        for hub, kind, name in [("games", "skirmishes", "tracker.png"), ("duels", "duels", "duel.png")]:
            page.goto(f"{site}/{hub}/")
            links = [link.get_attribute("href") or "" for link in page.locator("main a").all()]
            page.goto(site + next(link for link in links if re.fullmatch(rf"/{kind}/\d+/", link)))
            save(page, name)


if __name__ == "__main__":
    main()
