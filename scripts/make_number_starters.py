"""Top up the number puzzles that a bank starts with, so that it has some at every level.

The file only ever grows, as a bank remembers how many of its lines it has been offered.
"""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

from matchwork import Puzzle
from matchwork.core.order import Order
from matchwork.core.result import LEVELS
from matchwork.core.solving import graded_json
from matchwork.families.numbers.family import FAMILY
from matchwork.families.numbers.rules import GOALS

TARGET = Path(__file__).parents[1] / "src/matchwork/families/numbers/starter.jsonl"
FIELDS = ("puzzle", "goal", "action", "n", "difficulty", "level")
OF_EACH = 6


def main() -> None:
    for goal, level in product(GOALS, LEVELS):
        rows = FAMILY.starters()
        missing = OF_EACH - [(row["goal"], row["level"]) for row in rows].count((goal, level))
        order = Order.parse(goal=goal, level=level)
        order = replace(order, avoid={Puzzle.from_json(row).key for row in rows})
        with TARGET.open("a", encoding="utf-8") as file:
            for fields in map(graded_json, order.make(missing, len(rows)) if missing > 0 else ()):
                print(json.dumps({name: fields[name] for name in FIELDS}), file=file)


if __name__ == "__main__":
    main()
