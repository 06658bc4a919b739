"""The scripts, in a stand-in checkout that needs no packages."""

import shutil
import subprocess

import pytest

from tests.support import CHECKOUT


@pytest.mark.slow
def test_scripts_install_once_and_keep_the_callers_folder_and_output(tmp_path):
    checkout = tmp_path / "my check out"
    shutil.copytree(CHECKOUT / "scripts", checkout / "scripts")
    (checkout / "pyproject.toml").write_text('[project]\ndependencies = ["pip"]\n')
    (checkout / "constraints.txt").write_text("")
    (checkout / "glorybrick").mkdir()
    (checkout / "glorybrick" / "__main__.py").write_text(
        "import os, sys; print(os.getpid(), os.getcwd(), sys.prefix, sys.argv[1:])"
    )

    def start():
        command = [checkout / "scripts" / "serve", "--data", "club data"]
        return subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def installs(*started):
        count = 0
        for process in started:
            out, err = process.communicate()
            assert (
                out == f"{process.pid} {tmp_path} {checkout / '.venv'} ['serve', '--data', 'club data']\n"
            ), err
            count += err.count("Installing")
        return count

    assert installs(start(), start()) == 1
    assert installs(start()) == 0
    (checkout / "constraints.txt").write_text("pip>=1\n")
    assert installs(start()) == 1
