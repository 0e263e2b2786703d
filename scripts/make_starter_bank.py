"""Top up the equations that a bank starts with, so that Play has some at every level.

The file only ever grows, as a bank remembers how many of its lines it has been offered.
"""

import json
from dataclasses import replace
from pathlib import Path

from matchwork import Puzzle
from matchwork.core.order import Order
from matchwork.core.solving import graded_json
from matchwork.core.task import Task
from matchwork.families.equations.family import FAMILY

TARGET = Path(__file__).parents[1] / "src/matchwork/families/equations/starter.jsonl"
FIELDS = ("puzzle", "n", "ops", "max_number", "negatives", "difficulty", "level")
WITHOUT_NEGATIVES = 25
"""How many there are to be of each number of moves and level."""


def top_up(moves: int, level: int) -> None:
    rows = FAMILY.starters()
    kinds = [(row["n"], row["level"]) for row in rows if row.get("negatives") is False]
    if (missing := WITHOUT_NEGATIVES - kinds.count((moves, level))) <= 0:
        return
    order = Order.parse(moves, level=level, terms=2, negatives=False, **FAMILY.casual)
    order = replace(order, avoid={Puzzle.from_json(row).key for row in rows})
    with TARGET.open("a", encoding="utf-8") as file:
        for fields in map(graded_json, order.make(missing, seed=len(rows))):
            print(json.dumps({name: fields[name] for name in FIELDS}), file=file)


def main() -> None:
    for moves in 1, 2:
        for level in FAMILY.tasks_dealt()[Task("move", moves)]:
            top_up(moves, level)


if __name__ == "__main__":
    main()
