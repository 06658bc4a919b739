"""Room for Python's frames, so that the speed of a test does not depend on how deep its calls are.

CPython keeps frames in chunks of 16 kB. A loop whose calls cross the end of one maps and unmaps the next at every
call, which is many times slower. A frame that asks for a megabyte gets a chunk of two, and all that it calls fits.
"""

import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    others = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return others(config=config)


pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=2**17)
