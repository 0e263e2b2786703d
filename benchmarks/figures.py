"""The speed of the search for figures, as a Markdown table.

python benchmarks/figures.py [--hard FILE] [--figures FILE] [--runs N]

Each FILE has a figure a line, as `solve --file` takes it. Those of --hard get a row each, under
their `name`; those of --figures share one row with their median. Where a line has a `count` or
`distinct`, the result is checked against it. Without the files, figures of our own are used.
"""

import argparse
import json
import statistics
import sys
import time
import timeit
from pathlib import Path
from typing import Any

from solving import heading, row, shown

import matchwork
from matchwork.families.figures.family import FAMILY
from matchwork.storage.bank.rows import starters

Case = dict[str, Any]

NO_SQUARE = {"goal": "squares", "target": 0, "loose": True, "action": "remove"}
OWN_HARD: list[Case] = [
    {"name": "3x3, move 6, 5 squares", "figure": "3x3", "goal": "squares", "target": 5, "n": 6},
    {"name": "3x3, move 8, 4 squares", "figure": "3x3", "goal": "squares", "target": 4, "n": 8},
    {
        "name": "star, move 4, 9 triangles",
        "figure": "star",
        "goal": "triangles",
        "target": 9,
        "n": 4,
    },
    {"name": "9x9, move 2, 260 squares", "figure": "9x9", "goal": "squares", "target": 260, "n": 2},
]
HALVES = {"figure": "2x2", "goal": "squares", "halves": True}
EMPTY = {"figure": "empty", "action": "add"}
ALWAYS: list[Case] = [
    {"name": "5x5, remove 14, no square", "figure": "5x5", "n": 14, **NO_SQUARE},
    {"name": "2x2, move 2, 7 squares, half steps", "n": 2, "target": 7, "count": 12, **HALVES},
    {"name": "2x2, move 4, 10 squares, half steps", "n": 4, "target": 10, "count": 2, **HALVES},
    {
        "name": "3x3, move 4, 20 rectangles",
        "figure": "3x3",
        "goal": "rectangles",
        "target": 20,
        "n": 4,
    },
    {"name": "star, move 3, 10 rhombi", "figure": "star", "goal": "rhombi", "target": 10, "n": 3},
    {"name": "empty, add 20, 7 squares", "goal": "squares", "target": 7, "n": 20, **EMPTY},
]
GOALS = {"squares_6": 8.5 / 4, "squares_8": 31 / 4, "triangles_4": 4.9 / 4, ALWAYS[0]["name"]: 10}
GOALS |= {ALWAYS[1]["name"]: 0.7 / 5, ALWAYS[2]["name"]: 2.5 / 5}
MEDIAN_GOAL = 5e-3


def measured(case: Case, runs: int) -> tuple[float, Case]:
    """The least CPU time to read, solve and write the record, and the record."""
    times = []
    for _ in range(runs):
        started = time.process_time()
        record = matchwork.solve(matchwork.Puzzle.from_json(case), time_limit=600).to_json()
        times.append(time.process_time() - started)
    expected = {"complete": True} | {key: case[key] for key in ("count", "distinct") if key in case}
    if any(record[key] != value for key, value in expected.items()):
        raise RuntimeError(f"{case.get('name', case)} did not give {expected}")
    return min(times), record


def cases(path: str) -> list[Case]:
    return list(map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hard")
    parser.add_argument("--figures")
    parser.add_argument("--runs", type=int, default=3)
    asked = parser.parse_args()
    yardstick = min(timeit.repeat("sum(i*i for i in range(10**6))", number=5, repeat=5)) / 5
    print(f"Python {sys.version.split()[0]}; the yardstick takes {shown(yardstick)}.")
    heading("figure", "answers", "distinct", "time", "goal")
    for case in (cases(asked.hard) if asked.hard else OWN_HARD) + ALWAYS:
        seconds, record = measured(case, asked.runs)
        goal = shown(GOALS[case["name"]]) if case["name"] in GOALS else ""
        row(case["name"], f"{record['count']:,}", f"{record['distinct']:,}", shown(seconds), goal)
    many = cases(asked.figures) if asked.figures else starters(FAMILY)
    median = statistics.median(measured(case, asked.runs)[0] for case in many)
    row(f"median of {len(many)} figures", "", "", shown(median), shown(MEDIAN_GOAL))


if __name__ == "__main__":
    main()
