"""Run Matchwork from a checkout, setting up `.venv` first if need be.

python3 run.py solve "6+4=4"     any matchwork command
python3 run.py --test [ARGS]     the tests; ARGS go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(extras: str) -> None:
    """Install the checkout with these extras, unless that is done for today's pyproject.toml."""
    stamp = VENV / f"installed-{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this is needed only once.", file=sys.stderr)
    for step in (
        [sys.executable, "-m", "venv", str(VENV)],
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extras}]"],
        [str(PYTHON), "-m", "compileall", "-q", "src"],  # for a quick first start
    ):
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit(f"Set-up failed at: {' '.join(step)}")
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec, so wait for the child and leave Ctrl-C to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Matchwork needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    if arguments[:1] == ["--test"]:
        set_up("vision,dev")
        os.chdir(ROOT)
        hand_over("pytest", *arguments[1:])
    else:
        set_up("vision")
        hand_over("matchwork", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
