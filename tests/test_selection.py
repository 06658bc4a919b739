"""A plain run leaves out the slow tests, and only those."""

import subprocess
import sys

import pytest

from tests.support import CHECKOUT

SAMPLE = """
import pytest

@pytest.fixture
def browser(): ...
@pytest.fixture
def page(browser): ...
@pytest.fixture
def installation(): ...

def test_browser(page): ...
def test_plain(): ...
def test_process(installation): ...
@pytest.mark.slow
def test_long(): ...
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "run"),
    [
        ([], "plain"),
        (["."], "plain"),
        (["-k", "not long"], "plain"),
        (["--all"], "plain process long browser"),
        (["--all", "-m", "not browser"], "plain process long"),
        (["test_sample.py"], "plain process long browser"),
        (["test_sample.py::test_long"], "long"),
        (["-k", "process"], "process"),
        (["-m", "browser"], "browser"),
    ],
)
def test_slow_tests_run_only_when_asked_for(tmp_path, arguments, run):
    (tmp_path / "test_sample.py").write_text(SAMPLE)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.support.selection", "--co", "-q", *arguments],
        cwd=tmp_path,
        env={"PYTHONPATH": str(CHECKOUT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    found = [line.partition("::test_")[2] for line in done.stdout.splitlines() if "::" in line]
    assert found == run.split(), done.stdout + done.stderr
