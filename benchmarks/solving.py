"""The solver's speed, as Markdown tables.

python benchmarks/solving.py [--puzzles FILE] [--runs N]

FILE has a puzzle a line, as text or JSON; without it, 400 seeded puzzles of that kind are used.
Each run is a fresh process that sees each puzzle once.
"""

import argparse
import gc
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

import matchwork
from matchwork.core.chance import SeededRandom
from matchwork.storage import files, lists

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))

LONG = json.loads((HERE / "long.json").read_text())
ORACLE_SAMPLE, ORACLE_SECONDS = 20, 20
CLASSIC = {"rules": "classic"}


def solve_all(texts: list[str], moves: int, options: dict[str, Any]) -> int:
    count = 0
    for text in texts:
        result = matchwork.solve(text, moves, **options)
        if not result.complete:
            raise RuntimeError(f"{text} was cut short")
        count += len([answer.equation for answer in result.answers])
    return count


def ask_oracle(texts: list[str], moves: int, options: dict[str, Any]) -> int:
    import oracle

    return sum(len(oracle.answers(text, n=moves, **options)) for text in texts)


def count_space() -> int:
    return matchwork.census(2, (1, 2), leading_zeros=True).solvable


def _measured(work: Callable[..., int], arguments: tuple[Any, ...]) -> tuple[float, int, int]:
    gc.collect()  # or a pass that the imports have made due falls into some short runs
    started = time.process_time()
    count = work(*arguments)
    seconds, peak = (
        time.process_time() - started,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
    )
    return seconds, count, peak // (2**20 if sys.platform == "darwin" else 2**10)


def fresh(
    work: Callable[..., int], *arguments: Any, seconds: float = 120
) -> tuple[float, int, int]:
    """CPU seconds, the count and the peak megabytes, in a new process."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply_async(_measured, (work, arguments)).get(seconds)


def shown(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-4 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def own_puzzles() -> list[str]:
    """`a±b=c` with none, one, two or three of the numbers two digits long, 100 of each."""
    chance, texts = SeededRandom(1), []
    for long, _ in product(range(4), range(100)):
        widths = chance.shuffled([2] * long + [1] * (3 - long))
        a, b, c = (f"{chance.between(0, 10**width - 1):0{width}}" for width in widths)
        texts.append(f"{a}{chance.pick('+-')}{b}={c}")
    return texts


def long_sum(length: int) -> str:
    """A sum that is 6 off."""
    chance = SeededRandom(length)
    terms = [chance.between(100, 999) for _ in range((length - 6) // 4)]
    return "+".join(map(str, terms)) + f"={sum(terms) + 6}"


def long_numbers(digits: int) -> str:
    """`a+b=c`, which was true before a 6 of c became a 9."""
    chance = SeededRandom(digits)
    a, b = (int("1" + "".join(chance.pick("0123456789") for _ in range(digits - 1))) for _ in "ab")
    return f"{a}+{b}={str(a + b).replace('6', '9', 1)}"


def solver_table(puzzles: list[str], runs: int) -> None:
    singles = [f"{a}{op}{b}={c}" for a, op, b, c in product(range(10), "+-", range(10), range(10))]
    some = f"{len(puzzles)} short puzzles"
    rows = [
        ("all 2,000 `a±b=c`", singles, 1, CLASSIC, 10e-6),
        (f"{some}, leading zeros", puzzles, 2, CLASSIC | {"leading_zeros": True}, 0.11e-3),
        (some, puzzles, 2, {}, 0.6e-3),
        ("`sum_14`", [LONG["sum_14"]], 2, {}, 10e-3),
        ("`sum_17`", [LONG["sum_17"]], 2, {}, 10e-3),
        ("`sum_30`", [LONG["sum_30"]], 2, {}, 0.24),
        ("`sum_1000`", [LONG["sum_1000"]], 1, CLASSIC, 0.1),
        ("`sum_1000`", [LONG["sum_1000"]], 1, {}, 0.5),
        ("`sum_100`", [LONG["sum_100"]], 2, {}, 5),
        ("`a+b=c`, 600 digits each", [long_numbers(600)], 1, {}, 2),
        ("`41+29=78`", ["41+29=78"], 4, {}, 0.2),
        ("`123+456=789`", ["123+456=789"], 5, {}, 1),
        ("`742-318=561`", ["742-318=561"], 5, {}, 1),
        ("`986-689=898`", ["986-689=898"], 5, {}, 1),
        ("`123+456=789`", ["123+456=789"], 6, {}, 10),
        ("`742-318=561`", ["742-318=561"], 6, {}, 10),
    ]
    heading("work", "rules, moves", "answers", "time each", "goal", "peak", "oracle")
    for name, texts, moves, options, goal in rows:
        seconds, count, peak = min(fresh(solve_all, texts, moves, options) for _ in range(runs))
        sample, baseline = texts[:: max(1, len(texts) // ORACLE_SAMPLE)], "not tried"
        # Beyond these, the oracle would fill the memory before its time is up.
        if len(texts[0]) <= 30 and moves <= 4:
            try:
                baseline = shown(
                    fresh(ask_oracle, sample, moves, options, seconds=ORACLE_SECONDS)[0]
                    / len(sample)
                )
            except multiprocessing.TimeoutError:
                baseline = f"over {ORACLE_SECONDS} s"
        task = f"{options.get('rules', 'standard')}, {moves}"
        row(
            name,
            task,
            f"{count:,}",
            shown(seconds / len(texts)),
            shown(goal),
            f"{peak} MB",
            baseline,
        )
    seconds, count, peak = min(fresh(count_space) for _ in range(runs))
    row(
        "census, two digits",
        "classic, 1 and 2",
        f"{count:,} puzzles",
        shown(seconds),
        "5 s",
        f"{peak} MB",
        "not tried",
    )


def scaling_table(runs: int) -> None:
    heading("one-move sum, standard", "answers", "characters in and out", "time", "a character")
    for length in 100, 1000, 2000:
        text = long_sum(length)
        seconds, count, _ = min(fresh(solve_all, [text], 1, {}) for _ in range(runs))
        size = len(text) * (count + 1)
        row(
            f"{len(text):,} characters",
            f"{count:,}",
            f"{size:,}",
            shown(seconds),
            shown(seconds / size),
        )


def command_table(runs: int) -> None:
    heading("whole command", "wall time")
    for command in (
        "solve 6+4=4",
        "generate --count 100 --moves 2 --unique --seed 1",
        "generate --count 20 --level 5 --ops +- --max-number 20 --no-negatives --seed 1",
        "worksheet --count 20 --level 1-3 --lang zh --seed 1 -o sheet.pdf",
        "bank import 100000-lines.txt",
    ):
        row(f"`matchwork {command}`", shown(min(wall_time(command) for _ in range(runs))))


def wall_time(command: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "100000-lines.txt").write_text("".join(f"{n}+1=1\n" for n in range(100_000)))
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "matchwork", *command.split()],
            cwd=folder,
            env=os.environ | {"MATCHWORK_HOME": folder},
            capture_output=True,
            check=True,
        )
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles")
    parser.add_argument("--runs", type=int, default=7)
    asked = parser.parse_args()
    puzzles = own_puzzles()
    if asked.puzzles:
        with files.opened(asked.puzzles) as stream:
            puzzles = [line.puzzle.text for line in lists.read_lines(stream) if line.puzzle]
    yardstick = min(timeit.repeat("sum(i*i for i in range(10**6))", number=5, repeat=5)) / 5
    print(f"Python {sys.version.split()[0]}; the yardstick takes {shown(yardstick)}.")
    solver_table(puzzles, asked.runs)
    scaling_table(asked.runs)
    command_table(asked.runs)


if __name__ == "__main__":
    main()
