"""Times the classics, outlines of the most sticks allowed, the places of Play and the generator."""

from collections.abc import Callable
from functools import partial
from time import process_time

import matchwork
from matchwork.families.outlines.classics import CLASSICS

ROW = [f"{x},0@0" for x in range(200)]
GRID = [f"{x},{y}@{angle}" for x in range(10) for y in range(10) for angle in (0, 90)]


def answers(puzzle: str | list[str], moves: int | None = None, into: str | None = None) -> int:
    result = matchwork.solve(puzzle, moves, into=into, time_limit=600)
    assert result.complete
    return len(result.answers)


def places(name: str) -> int:
    puzzle = matchwork.Puzzle.parse(name)
    return len(puzzle.family.pictures.places(puzzle).sticks)


def main() -> None:
    jobs: dict[str, Callable[[], int]] = {one.name: partial(answers, one.name) for one in CLASSICS}
    jobs |= {
        "200 in a row, move 20, same": partial(answers, ROW, 20, "same"),
        "200 in a grid, move 20, other": partial(answers, GRID, 20, "other"),
        "places of the pig": partial(places, "pig"),
        "50 new puzzles": lambda: len(matchwork.generate(50, goal="outline", seed=1)),
    }
    answers("0,0@0")  # loads the family
    for name, job in jobs.items():
        began = process_time()
        count = job()
        print(f"{name:32}{count:5} found{1000 * (process_time() - began):9.1f} ms")


if __name__ == "__main__":
    main()
