"""Run Matchwork from a checkout, setting up `.venv` first if need be.

python3 run.py solve "6+4=4"     any matchwork command
python3 run.py --test [ARGS]     the tests; ARGS go to pytest
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
OPTIONAL = ("vision", "video")
"""Extras with compiled libraries, which may not exist yet for a new Python or an old system."""
FAILED = 4  # as Matchwork's own; 1 would mean "no answer"


def set_up(*extras: str) -> None:
    """Install the checkout with these extras, unless that is done for today's pyproject.toml."""
    stamp = VENV / "-".join(["installed", *extras])
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if has_python() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this is needed only once.", file=sys.stderr)
    if not (has_python() and succeeds(PYTHON, "-c", "import pip")):
        require(sys.executable, "-m", "venv", "--clear", VENV)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable"]
    require(*install, ".[{}]".format(",".join(extras)) if extras else ".")
    for extra in OPTIONAL:
        if not succeeds(*install, f".[{extra}]"):
            print(f'Going on without the "{extra}" extra, which does not install.', file=sys.stderr)
    require(PYTHON, "-m", "compileall", "-q", "src")  # for a quick first start
    stamp.write_text(wanted)


def has_python() -> bool:
    """Whether the Python that made `.venv` is still there, as an upgrade may remove it."""
    settings = VENV / "pyvenv.cfg"
    text = settings.read_text(encoding="utf-8") if settings.exists() else ""
    homes = re.findall(r"(?m)^home = (.*)", text)  # on Windows, PYTHON is a copy and stays
    return PYTHON.exists() and any(Path(home).exists() for home in homes)


def succeeds(*command: object) -> bool:
    words = [str(word) for word in command]
    return not subprocess.call(words, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def require(*command: object) -> None:
    if not succeeds(*command):
        fail("Set-up failed at: " + " ".join(map(str, command)))


def fail(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(FAILED)


def hand_over(*arguments: str) -> None:
    # Without -P, a user's own random.py in the current folder would be imported.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec, so wait for the child and leave Ctrl-C to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        fail("Matchwork needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    if arguments[:1] == ["--test"]:
        set_up("dev")
        os.chdir(ROOT)
        hand_over("pytest", *arguments[1:])
    else:
        set_up()
        hand_over("matchwork", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
