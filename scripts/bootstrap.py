"""Make the checkout's .venv if need be, then become `glorybrick` or pytest in it.

bootstrap.py glorybrick|test|pictures|benchmark [ARGUMENT ...]
"""

import fcntl
import hashlib
import os
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / "bin" / "python"
CONSTRAINTS = CHECKOUT / "constraints.txt"


def step(command: list[str | Path], failure: str) -> None:
    # Standard output belongs to the real command: callers read tokens and exports from it.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=CHECKOUT).returncode:
        sys.exit(f"glorybrick: {failure}")


def install(*, for_development: bool) -> None:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] if for_development else [])
    fingerprint = hashlib.sha256(repr(wanted).encode() + CONSTRAINTS.read_bytes()).hexdigest()
    stamp = VENV / ("installed-dev" if for_development else "installed")

    with Path(__file__).open() as lock:
        # Of two scripts that start together, the second waits here and then finds nothing to do.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (PYTHON.exists() and (VENV / "bin" / "pip").exists()):
            print(f"Making a virtual environment in {VENV}...", file=sys.stderr)
            step(
                [Path(sys.executable).resolve(), "-m", "venv", "--clear", VENV],
                f"Could not make {VENV}. On Debian or Ubuntu, install python3-venv.",
            )
        if not stamp.exists() or stamp.read_text() != fingerprint:
            print("Installing what Glorybrick needs. This happens once...", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            pip = [PYTHON, "-I", "-m", "pip", "--disable-pip-version-check", "install", "-qq"]
            step(
                [*pip, "--constraint", CONSTRAINTS.name, *wanted],
                "Could not install the packages. Check the network, and run this again.",
            )
            stamp.write_text(fingerprint)


def main(program: str, *arguments: str) -> None:
    install(for_development=program in ("test", "pictures", "benchmark"))
    if program == "test":
        if not any(os.path.lexists(argument.partition("::")[0]) for argument in arguments):
            os.chdir(CHECKOUT)
        command = ["pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=loadgroup", *arguments]
    elif program == "pictures":
        command = ["scripts.photograph"]
    elif program == "benchmark":
        command = ["benchmarks", *arguments]
    else:
        command = ["glorybrick", *arguments]
    os.environ["PYTHONPATH"] = str(CHECKOUT)
    # -P keeps the caller's folder off the import path.
    os.execv(PYTHON, [str(PYTHON), "-P", "-m", *command])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
