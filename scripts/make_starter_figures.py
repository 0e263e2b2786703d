"""Top up the figures that a bank starts with, so that Play has some of every kind that it offers.

The file only ever grows, as a bank remembers how many of its lines it has been offered.
"""

import json
from itertools import product
from pathlib import Path

from matchwork import Puzzle, Result, solve
from matchwork.core.order import Order
from matchwork.core.solving import graded_json
from matchwork.core.task import Task
from matchwork.families.figures.family import FAMILY
from matchwork.families.figures.grid import GRIDS

TARGET = Path(__file__).parents[1] / "src/matchwork/families/figures/starter.jsonl"
FIELDS = ("goal", "target", "equal", "loose", "action", "n", "difficulty", "level")
OF_EACH_KIND = 3
"""For each goal, task and level."""
CLASSICS = (
    ("2x2", {"moves": 3, "goal": "squares", "target": 3, "equal": True}),
    ("2x2", {"remove": 2, "goal": "squares", "target": 2}),
    ("hash", {"moves": 3, "goal": "squares", "target": 3}),
    ("cross", {"moves": 3, "goal": "squares", "target": 4, "equal": True}),
    ("3x3", {"remove": 4, "goal": "squares", "target": 5, "equal": True}),
    ("3x3", {"remove": 6, "goal": "squares", "target": 3}),
    ("3x3", {"remove": 8, "goal": "squares", "target": 2}),
    ("3x3", {"remove": 6, "goal": "squares", "target": 0, "loose": True}),
    ("hexagon", {"moves": 4, "goal": "triangles", "target": 3}),
    ("triangle3", {"remove": 5, "goal": "triangles", "target": 5, "equal": True}),
)


def append(result: Result) -> None:
    record = graded_json(result)
    assert record["level"], result.puzzle
    fields = {"figure": result.puzzle.text} | {name: record[name] for name in FIELDS}
    with TARGET.open("a", encoding="utf-8") as file:
        print(json.dumps(fields), file=file)


def keys() -> set[str]:
    return {Puzzle.from_json(row).key for row in FAMILY.starters()}


def top_up(goal: str, task: Task, level: int) -> None:
    rows = FAMILY.starters()
    kinds = [(row["goal"], Task(row["action"], row["n"]), row["level"]) for row in rows]
    if (missing := OF_EACH_KIND - kinds.count((goal, task, level))) > 0:
        rules = Order.parse(goal=goal).rules
        order = Order(rules, task, range(level, level + 1), avoid=keys())
        for result in order.make(missing, seed=len(rows)):
            append(result)


def main() -> None:
    for figure, options in CLASSICS:
        if (result := solve(figure, **options)).puzzle.key not in keys():
            append(result)
    for goal, (task, levels) in product(GRIDS, FAMILY.tasks_dealt().items()):
        for level in levels:
            top_up(goal, task, level)


if __name__ == "__main__":
    main()
