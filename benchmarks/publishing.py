"""How long a clip, a term of worksheets and a data set take to make, as a Markdown table.

python benchmarks/publishing.py
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time

from solving import heading, row, shown

COMMANDS = (
    "clip 5+7=9 -n 2 -o ten-seconds.mp4",
    "worksheet --sheets 12 --level 1-3 --ops +- --max-number 20 --seed 1 -o term.pdf",
    "dataset bench --count 100 --moves 1-2 --labels --seed 1",
)


def children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def main() -> None:
    heading("whole command", "wall time", "CPU time")
    with tempfile.TemporaryDirectory() as folder:
        for command in COMMANDS:
            arguments = [sys.executable, "-m", "matchwork", *shlex.split(command)]
            started, used = time.perf_counter(), children_seconds()
            subprocess.run(arguments, cwd=folder, check=True, capture_output=True)
            wall, cpu = time.perf_counter() - started, children_seconds() - used
            row(f"`matchwork {command}`", shown(wall), shown(cpu))


if __name__ == "__main__":
    main()
