"""The one loop that makes puzzles, for every family.

1. The family proposes candidates, in one stream for each way to meet the order.
2. A candidate that is new is solved and graded. If it meets every demand, it waits with the others
   of its level.
3. Of those that wait, the one least like the puzzles so far is given out.

A stream is given up after counted work, and the demand that turned most candidates down is blamed.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from matchwork.core import registry
from matchwork.core.chance import SeededRandom
from matchwork.core.making import TooLarge, Unfit, Work
from matchwork.core.options import require_whole
from matchwork.core.order import DEFAULT_COUNT, MAX_COUNT, Order, Seed, Shortfall
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import LEVELS, Result
from matchwork.core.solving import grade
from matchwork.core.words import Phrase, first_of

_READY_TRIES = 100
"""A stream that has no puzzle of a level in so many candidates does not readily have it."""
_MOST_MISSES = 4_000
_FIRST_THROWS = 1_500
_SPARE_SHARE = 0.2
_CHOICES = 12


class _Candidate(NamedTuple):
    result: Result
    traits: Mapping[Hashable, int]


@dataclass
class _Way:
    work: Work
    puzzles: Iterator[Puzzle | None]
    throws: int = 0
    candidates: int = 0
    has_fitted: bool = False

    @property
    def is_barren(self) -> bool:
        """Whether many throws have brought only a few candidates, and none of those fits."""
        is_open_ended = not self.has_fitted and not self.work.order.wishes.is_finite
        return is_open_ended and self.throws > _FIRST_THROWS + self.candidates**2


class Generator:
    """Makes the puzzles of one order, no two on the same board."""

    def __init__(self, order: Order, seed: Seed, lists_all: bool = False) -> None:
        family, chance = registry.family_of(type(order.rules)), SeededRandom(seed)
        self._order, self._levels = order, order.levels or LEVELS
        self._making, self._least_level = family.making(), family.least_level
        ways = self._making.ways(order)
        works = [Work(way, chance, self._making.patience // len(ways), lists_all) for way in ways]
        self._streams = [_Way(work, self._making.candidates(work)) for work in works]
        self._spare = 0 if lists_all else self._making.spare
        self._given_up: set[tuple[int, range, bool]] = set()
        """A stream's index, the levels, and whether it was searched patiently."""
        self._waiting: dict[int, list[_Candidate]] = defaultdict(list)
        self._tried: set[str] = set()
        self._boards: set[str] = set()
        self._traits: Counter[Hashable] = Counter()
        self._verdicts: Counter[str] = Counter()
        self.given = 0

    def __iter__(self) -> Iterator[Result]:
        """With several streams, one puzzle of each level in turn, for as long as that is easy."""
        levels = list(self._order.levels or ()) if len(self._streams) > 1 else []
        while levels:
            for level in levels[:]:
                if result := self.take(level, patiently=False):
                    yield result
                else:
                    levels.remove(level)
        yield from iter(self.take, None)

    def take(self, level: int | None = None, patiently: bool = True) -> Result | None:
        """A puzzle of this level, or of any that the order allows. None if no more are found."""
        levels = self._levels if level is None else range(level, level + 1)
        pools = [self._waiting[one] for one in levels]
        in_hand = self._spare and 1 + self._spare + self.given * _SPARE_SHARE
        in_hand = in_hand * len(levels) / len(self._levels)
        while sum(map(len, pools)) < in_hand and self._find(levels, patiently=False):
            pass
        if not any(pools) and not (patiently and self._find(levels, patiently)):
            return None
        newest = [(pool, at) for pool in pools for at in range(len(pool))[-_CHOICES:]]
        pool, at = min(newest, key=lambda place: self._sameness(place[0][place[1]]))
        result, traits = pool.pop(at)
        self._traits.update(traits.keys())
        self.given += 1
        return result

    @property
    def has_listed_all(self) -> bool:
        return not self._verdicts["search"] and not self._verdicts["patience"]

    @property
    def cause(self) -> Phrase:
        """Why no more were found: the demand that let the smallest share through, if any did."""
        passed, shares = self._verdicts["fit"], {"space": 0.1}
        for demand in ("level", "unique", "difficulty", "sticks"):  # the last to be tested first
            if failed := self._verdicts[demand]:
                shares[demand] = passed / (passed + failed)
                passed += failed
        demand = "search" if self._verdicts["search"] else min(shares, key=shares.__getitem__)
        return first_of(f"{self._order.rules.section}.tight_{demand}", f"generate.tight_{demand}")

    def _sameness(self, candidate: _Candidate) -> int:
        return sum(self._traits[trait] * weight for trait, weight in candidate.traits.items())

    def _find(self, levels: range, patiently: bool) -> bool:
        """Try to find one more puzzle of these levels, in the plainest stream first."""
        for at, stream in enumerate(self._streams):
            if (at, levels, patiently) not in self._given_up:
                if self._search(stream, levels, patiently):
                    return True
                self._given_up.add((at, levels, patiently))
        return False

    def _search(self, stream: _Way, levels: range, patiently: bool) -> bool:
        work = stream.work
        if work.order.task and self._least_level(work.order.task) > levels[-1]:
            self._verdicts["level"] += 1
            return False
        work.levels, work.wasted = levels, 0
        try:
            for puzzle in islice(self._new(stream, patiently), None if patiently else _READY_TRIES):
                if level := self._admit(puzzle, work):
                    stream.has_fitted = True
                if level in levels:
                    return True
        except TooLarge:
            self._verdicts["search"] += 1
            work.misses = _MOST_MISSES
        return False

    def _new(self, stream: _Way, patiently: bool) -> Iterator[Puzzle]:
        work, avoid = stream.work, self._order.avoid
        while work.misses < _MOST_MISSES and not stream.is_barren:
            if patiently and work.wasted > work.patience:
                self._verdicts["patience"] += 1
                return
            work.misses += 1
            stream.throws += 1
            puzzle = next(stream.puzzles, None)
            if not puzzle or puzzle.key in self._tried or puzzle.board_key in self._boards:
                continue
            if puzzle.key not in avoid and not (work.is_choosy and puzzle.board_key in avoid):
                work.misses = 0
                stream.candidates += 1
                yield puzzle

    def _admit(self, puzzle: Puzzle, work: Work) -> int | None:
        """If the puzzle meets the order, add it to those waiting and return its level."""
        order = self._order
        try:
            result = self._making.solved(puzzle, work)
            if order.difficulty not in (None, result.difficulty):
                raise Unfit("unique" if order.unique else "difficulty")
            if order.one_kind and result.distinct > 1:
                raise Unfit("unique")
            if not (graded := grade(result)) or graded.level not in self._levels:
                raise Unfit("level")
        except Unfit as unfit:
            self._verdicts[unfit.args[0]] += 1
            if unfit.args[0] != "dull":  # which may do later
                self._tried.add(puzzle.key)
            return None
        self._verdicts["fit"] += 1
        self._boards.add(puzzle.board_key)
        self._waiting[graded.level].append(_Candidate(result, self._making.traits(graded)))
        return graded.level


def make(order: Order, count: int | None = None, seed: Seed = None) -> Iterator[Result]:
    """Yields puzzles as they are made; then raises Shortfall if they were too few."""
    if count is not None:
        require_whole("count", count, 1, MAX_COUNT)
    elif not order.wishes.is_finite:
        count = DEFAULT_COUNT
    generator = Generator(order, seed, lists_all=count is None)
    yield from islice(generator, count)
    given = generator.given
    if given != count and not (count is None and given and generator.has_listed_all):
        code = "generate.shortfall" if count else "generate.ended"
        raise Shortfall(code, n=given, count=count, cause=generator.cause)


def generate(
    count: int | None = None, moves: int | None = None, *, seed: Seed = None, **options: Any
) -> list[Result]:
    """New puzzles, each solved. The options are those of `Puzzle.parse`; `level`, `difficulty`,
    `unique` and `one_kind`; and a family's own, such as `terms`, `roman` and `from_equation`.

    `count` is 10 by default, or with `from_equation` all that there are.
    """
    found: list[Result] = []
    try:
        found.extend(make(Order.parse(moves, **options), count, seed))
    except Shortfall as shortfall:
        shortfall.found = found
        raise
    return found
