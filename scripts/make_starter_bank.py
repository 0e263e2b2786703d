"""Rewrite the puzzles that a new bank starts with. The seeds make each run the same."""

import json
from pathlib import Path

from matchwork import generate
from matchwork.core.solving import graded_json
from matchwork.families.equations.family import FAMILY

TARGET = Path(__file__).parents[1] / "src/matchwork/families/equations/starter.jsonl"
FIELDS = ("puzzle", "n", "ops", "max_number", "difficulty", "level")
BATCHES = (  # moves, level, difficulty, how many
    (1, 1, "hard", 38),
    (1, 1, "medium", 12),
    (1, 2, "hard", 34),
    (1, 2, "medium", 12),
    (1, 2, "easy", 4),
    (1, 3, None, 40),
    (1, 4, None, 20),
    (2, 2, None, 20),
    (2, 3, None, 40),
    (2, 4, None, 40),
    (2, 5, None, 40),
)


def main() -> None:
    lines = []
    for seed, (moves, level, difficulty, count) in enumerate(BATCHES):
        for result in generate(
            count, moves, level=level, difficulty=difficulty, seed=seed, **FAMILY.casual
        ):
            fields = graded_json(result)
            lines.append(json.dumps({name: fields[name] for name in FIELDS}) + "\n")
    TARGET.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
