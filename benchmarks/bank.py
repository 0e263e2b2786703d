"""CPU seconds of the bank's operations, with 100,000 imported puzzles that are not graded yet.

python benchmarks/bank.py
"""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

from matchwork import Bank
from matchwork.core.chance import SeededRandom

PUZZLES = 100_000


def main() -> None:
    sums = [f"{a}+{b}={c}" for a in range(100) for b in range(100) for c in range(20)]
    listed = "\n".join(SeededRandom(1).shuffled(sums)[:PUZZLES]).encode()
    with tempfile.TemporaryDirectory() as folder, Bank(Path(folder, "bank.sqlite")) as bank:
        operations: dict[str, Callable[[], object]] = {
            "import": lambda: bank.import_stream(io.BytesIO(listed), "list.txt"),
            "open": lambda: Bank(bank.path).close(),
            "random, 4 moves (none can match)": lambda: bank.random(moves=4),
            "random": bank.random,
            "20 of level 1": lambda: bank.sample(20, 1, level=1, negatives=False),
            "20 of level 1, imported only": lambda: bank.sample(20, 1, level=1, mine=True),
            "a fresh one to play": lambda: bank.fresh((), moves=1, level=2, negatives=False),
            "a page of a search": lambda: bank.browse(search="12+"),
            "export as .txt": lambda: bank.export("txt"),
        }
        for name, operation in operations.items():
            started = process_time()
            operation()
            print(f"{name:<36}{process_time() - started:6.2f} s")


if __name__ == "__main__":
    main()
