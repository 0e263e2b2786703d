"""The census: every equation `a op b = c` of a space, counted at once.

Where no symbol can come or go, an answer lies in the same space as its puzzle. So the true
equations are listed once, and each left side is compared with all of them as arrays.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.result import DIFFICULTIES
from matchwork.core.task import MAX_STICKS
from matchwork.families.equations import truth
from matchwork.families.equations.rules import Rules
from matchwork.families.equations.search.spelling import LIFT

MAX_DIGITS = 2
_IMPOSSIBLE = LIFT**2

Costs = NDArray[np.int16]


@dataclass(frozen=True)
class MoveCensus:
    """The false equations that one number of moves solves."""

    solvable: int
    answers: int
    difficulty: dict[str, int]

    @property
    def unique(self) -> int:
        return self.difficulty["hard"]


@dataclass(frozen=True)
class Census:
    equations: int
    true: int
    by_moves: dict[int, MoveCensus]
    by_combination: dict[tuple[int, ...], int]
    """False equations by all the numbers of moves, of those asked, that solve them."""

    @property
    def solvable(self) -> int:
        return sum(self.by_combination.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "equations": self.equations,
            "true": self.true,
            "solvable": self.solvable,
            "by_moves": {
                str(n): {"unique": tally.unique, **vars(tally)}
                for n, tally in self.by_moves.items()
            },
            "by_combination": {
                ",".join(map(str, moves)): count for moves, count in self.by_combination.items()
            },
        }


def census(
    digits: int = 1,
    moves: int | Iterable[int] = 1,
    *,
    rules: str = "classic",
    shapes: Iterable[str] = (),
    leading_zeros: bool = False,
    ops: str = "+-",
    max_number: int | None = None,
    negatives: bool = True,
) -> Census:
    """Count the space of `a op b = c` with numbers of up to `digits` digits."""
    chosen = Rules(rules, tuple(shapes), leading_zeros, ops, max_number, negatives=negatives)
    return Space(digits, [moves] if isinstance(moves, int) else moves, chosen).count()


class Space:
    def __init__(self, digits: int, moves: Iterable[int], rules: Rules) -> None:
        require_whole("digits", digits, 1)
        self._moves = sorted(set(moves))
        for n in self._moves or [0]:
            require_whole("moves", n, 1, MAX_STICKS)
        if rules.free_layout:
            raise OptionError("census.open_ended", rules=rules.name)
        if digits > MAX_DIGITS:
            raise OptionError("census.too_large", digits=digits, most=MAX_DIGITS)
        if not rules.ops:
            raise OptionError("census.no_signs")
        spelled = (f"{n:0{length}}" for length in range(1, digits + 1) for n in range(10**length))
        self._numerals = [one for one in spelled if not truth.numeral_breach(one, rules)]
        self._signs = list(rules.ops)
        self._numeral_costs = _costs(self._numerals, rules)
        self._sign_costs = _costs(self._signs, rules)
        truths = list(self._truths())
        self._true_texts = [text for text, _ in truths]
        self._true_parts = np.array([parts for _, parts in truths], dtype=np.intp).reshape(-1, 4).T

    @property
    def rounds(self) -> int:
        return len(self._numerals)

    def count(
        self, output: IO[bytes] | None = None, progress: Callable[[int], None] = lambda done: None
    ) -> Census:
        """With `output`, also write each solvable puzzle and its answers as a line of JSON."""
        rounds = []
        for first in range(self.rounds):
            rows = [self._row(left, hits, near, output) for left, near, hits in self._hits(first)]
            rounds.append(np.concatenate(rows, axis=1).astype(np.int16))
            progress(first + 1)
        counts = dict(zip(self._moves, np.concatenate(rounds, axis=1), strict=True))
        equations = len(self._numerals) ** 3 * len(self._signs)
        tallies = {n: _tally(answers) for n, answers in counts.items()}
        return Census(equations, len(self._true_texts), tallies, _combinations(counts))

    def _truths(self) -> Iterator[tuple[str, tuple[int, int, int, int]]]:
        """Each true equation, and the indexes of its four parts."""
        by_value: dict[truth.Value, list[int]] = {}
        for index, numeral in enumerate(self._numerals):
            by_value.setdefault(int(numeral), []).append(index)
        numerals, signs = list(enumerate(self._numerals)), list(enumerate(self._signs))
        for (a, first), (op, sign), (b, second) in product(numerals, signs, numerals):
            with suppress(ZeroDivisionError):
                for c in by_value.get(truth.side_value(first + sign + second), ()):
                    yield f"{first}{sign}{second}={self._numerals[c]}", (a, op, b, c)

    def _hits(self, first: int) -> Iterator[tuple[str, NDArray[np.intp], NDArray[np.bool_]]]:
        """For each left side that begins with this numeral: the true equations within reach,
        and by [moves, true equation, right side] whether that is an answer."""
        a, op, b, c = self._true_parts
        goals = np.array([n * LIFT + n for n in self._moves], dtype=np.int16)[:, None, None]
        to_right_side = np.ascontiguousarray(self._numeral_costs.T)
        spent = self._numeral_costs[first, a]
        near = self._within_reach(spent)
        for sign, symbol in enumerate(self._signs):
            with_sign = spent[near] + self._sign_costs[sign, op[near]]
            left_costs = with_sign + self._numeral_costs[:, b[near]]
            for second, costs in zip(self._numerals, left_costs, strict=True):
                rows = self._within_reach(costs)
                totals = to_right_side[c[near[rows]]] + costs[rows, None]
                is_false = totals.all(axis=0)  # a true equation reaches itself at no cost
                yield (
                    self._numerals[first] + symbol + second,
                    near[rows],
                    (totals == goals) & is_false,
                )

    def _within_reach(self, costs: Costs) -> NDArray[np.intp]:
        most = self._moves[-1]
        return np.flatnonzero((costs < (most + 1) * LIFT) & (costs & LIFT - 1 <= most))

    def _row(
        self, left: str, hits: NDArray[np.bool_], rows: NDArray[np.intp], output: IO[bytes] | None
    ) -> NDArray[np.intp]:
        """The number of answers by [moves, right side]."""
        if output:
            answers: dict[int, list[dict[str, object]]] = {}
            for c, rank, row in zip(
                *(one.tolist() for one in hits.transpose(2, 0, 1).nonzero()), strict=True
            ):
                answer = {"equation": self._true_texts[rows[row]], "n": self._moves[rank]}
                answers.setdefault(c, []).append(answer)
            lines = (
                {"puzzle": f"{left}={self._numerals[c]}", "answers": found}
                for c, found in answers.items()
            )
            output.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())
        counts: NDArray[np.intp] = hits.sum(axis=1)
        return counts


def _tally(answers: NDArray[np.int16]) -> MoveCensus:
    """From the number of answers of each equation."""
    most = len(DIFFICULTIES)
    graded = np.bincount(np.minimum(answers, most), minlength=most + 1)[1:].tolist()
    return MoveCensus(sum(graded), int(answers.sum()), dict(zip(DIFFICULTIES, graded, strict=True)))


def _combinations(counts: dict[int, NDArray[np.int16]]) -> dict[tuple[int, ...], int]:
    masks = sum((answers > 0).astype(np.int32) << n for n, answers in counts.items())
    found, sizes = np.unique(masks, return_counts=True)
    return {
        tuple(n for n in counts if mask >> n & 1): size
        for mask, size in zip(found.tolist(), sizes.tolist(), strict=True)
        if mask
    }


def _costs(texts: list[str], rules: Rules) -> Costs:
    """By [old, new]: what it takes to turn one text into another, symbol for symbol."""
    single = {
        (old, change.new): change.lifted * LIFT + change.placed
        for old in set("".join(texts))
        for change in rules.alphabet(False).changes(old)
    }

    def cost(old: str, new: str) -> int:
        if len(old) != len(new):
            return _IMPOSSIBLE
        return sum(single.get(pair, _IMPOSSIBLE) for pair in zip(old, new, strict=True))

    return np.array([[cost(old, new) for new in texts] for old in texts], dtype=np.int16)
