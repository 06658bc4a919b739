"""Which tests a run holds, and in what order. Slow ones need `--all`, or to be named."""

import gc
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent.parent
SLOW_FIXTURES = {"browser", "installation", "redis_server", "postgres_server", "small_site"}
FAULTS, FUZZING = TESTS / "faults", TESTS / "fuzzing"


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of a plain run (set by itself, for some fixtures)")
    config.addinivalue_line("markers", "browser: uses Chromium (set by itself)")


def pytest_report_header(config):
    if not config.option.all:
        return "slow tests run only if named: --all adds browsers, real processes, fuzzing and long games"


def is_in_a_slow_folder(path):
    return path.is_relative_to(FAULTS) or path.is_relative_to(FUZZING)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")
    if SLOW_FIXTURES & set(item.fixturenames) or is_in_a_slow_folder(item.path):
        item.add_marker("slow")
    if item.path.is_relative_to(FAULTS):
        # Such a file's tests share their servers, so one process runs them all.
        item.add_marker(pytest.mark.xdist_group(item.path.stem))


def turn(item):
    """The longest browser test leads the others, or it would end the run alone on one core."""
    if "browser" not in item.fixturenames:
        return 0
    return 1 if item.path.name == "test_every_page.py" else 2


def asked_for(config):
    """A test of whether the command line asks for a file's slow tests."""
    option = config.option
    picked = option.keyword and not option.keyword.startswith("not ")
    if option.all or picked or option.markexpr in ("slow", "browser"):
        return lambda path: True
    named = {(config.invocation_params.dir / each.partition("::")[0]).resolve() for each in config.args}
    folders = [each for each in named if is_in_a_slow_folder(each)]
    return lambda path: path in named or any(map(path.is_relative_to, folders))


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    is_asked_for, kept, left_out = asked_for(config), [], []
    for item in items:
        (left_out if item.get_closest_marker("slow") and not is_asked_for(item.path) else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept
    yield
    # The shared browser keeps an event loop in this thread until the run ends, so its tests come last.
    items.sort(key=turn)
    # As the site does: the cycle collector need not go through Django and every test again and again.
    gc.freeze()
    gc.set_threshold(10_000)
