"""The speed of the largest and the smallest number, as a Markdown table.

python benchmarks/best_numbers.py [--runs N]

The time is for the best number and its moves, under the widest rules and with 20 moves.
"""

import argparse

from solving import fresh, heading, row, shown

import matchwork
from matchwork.core.chance import SeededRandom

MOVES = 20


def random_digits(length: int) -> str:
    chance = SeededRandom(length)
    return "9" + "".join(chance.pick("0123456789") for _ in range(length - 1))


def best(text: str, goal: str, leading_zeros: bool) -> int:
    result = matchwork.solve(text, MOVES, goal=goal, rules="tricks", leading_zeros=leading_zeros)
    (answer,) = result.answers
    return len(answer.moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    heading("number", "largest", "smallest", "smallest, leading zeros", "peak")
    for name, text in {
        "100 random digits": random_digits(100),
        "1,000 random digits": random_digits(1000),
        "2,000 random digits": random_digits(2000),
        "1,000 eights": "8" * 1000,
        "1,000 ones": "1" * 1000,
    }.items():
        measured = [
            min(fresh(best, text, *asked) for _ in range(runs))
            for asked in (("largest", False), ("smallest", False), ("smallest", True))
        ]
        peak = max(megabytes for _, _, megabytes in measured)
        row(name, *(shown(seconds) for seconds, _, _ in measured), f"{peak} MB")


if __name__ == "__main__":
    main()
