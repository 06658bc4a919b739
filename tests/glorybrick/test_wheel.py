import re
import subprocess
import sys

from tests.support import CHECKOUT


def test_an_installed_wheel_serves_the_demo_outside_the_checkout(installation, tmp_path):
    python, site = [sys.executable, "-m"], tmp_path / "site"
    subprocess.run([*python, "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run(
        [*python, "pip", "install", "--no-deps", "--no-index", "--target", site, wheel], check=True
    )
    installation.command = [site / "bin" / "glorybrick"]
    installation.environment["PYTHONPATH"] = str(site)

    server = installation.serve("--demo")
    assert re.search(r"^  gm +\w{4}-\w{4}-\w{4} ", server.output, re.MULTILINE)
    assert server.fetch("/help/pictures/map.png")[2].startswith(b"\x89PNG")
    pages = {"/accounts/login/": "Sign in", "/rules/": "U2", "/help/play/map/": "Replay", "/admin/": "Log in"}
    for path, heading in pages.items():
        status, _, page = server.fetch(path)
        assert status == 200 and heading in page.decode(), path
        files = re.findall(r'"(/static/[^"]+)"', page.decode())
        assert files and [file for file in files if server.fetch(file)[0] != 200] == []
