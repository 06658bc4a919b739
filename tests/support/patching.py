"""The real `glorybrick` command, with a few lines of Python run in it as soon as Django is set up."""

import sys
from textwrap import dedent, indent

SCRIPT = """
import os, signal, sys
import django, django.apps

def patch():
{lines}

def setup(*given, original=django.setup, **named):
    first = not django.apps.apps.ready
    original(*given, **named)
    if first:
        patch()

django.setup = setup
if __name__ == "__main__":
    from glorybrick.cli import main
    sys.exit(main())
"""


def patch(installation, lines="pass"):
    """From now on the installation's commands run `lines`, in place of any earlier ones."""
    script = installation.folder / "patched.py"
    script.write_text(SCRIPT.format(lines=indent(dedent(lines), "    ")))
    installation.command = [sys.executable, str(script)]
