"""Makes the new puzzles of a worksheet or a data set: a mix of kinds and levels, with no repeat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.options import options_of, require_choice
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.puzzle import Puzzle, parse_options
from matchwork.core.result import Result
from matchwork.core.task import KEYWORDS, Count
from matchwork.core.words import Phrase

Progress = Callable[[int], None]
"""A callback that gets the number of puzzles done so far."""
_Batch = tuple[int, int | None]
"""The index of an order, and a level."""
_LEAST_RETRY = 10


def unfit_error(result: Result) -> OptionError | None:
    """The error if this puzzle is already solved, has no answer, or was not searched to the end."""
    if result.complete and result.answers and not result.already_true:
        return None
    cause = "true" if result.already_true else "unsolvable" if result.complete else "slow"
    state = result.puzzle.family.solved_as_it_lies()
    return OptionError(f"sheet.unfit_{cause}", equation=result.puzzle.text, state=state)


class UsedPuzzles:
    """A set of puzzles' keys. An equation or a number that is used once is used for every task."""

    def __init__(self, puzzles: Iterable[Puzzle] = ()) -> None:
        self._known: set[str] = set()
        for puzzle in puzzles:
            self.add(puzzle)

    def __contains__(self, key: object) -> bool:
        return key in self._known or str(key).partition(" ")[0] in self._known

    def add(self, puzzle: Puzzle) -> bool:
        """Add the puzzle, and return whether it was new."""
        new = puzzle.key not in self
        self._known.add(puzzle.text if puzzle.family.written else puzzle.key)
        return new


def goals_by_name() -> dict[str, list[str | None]]:
    """The names that `--mix` takes, each with its goals. A family's name means all its goals."""
    names: dict[str, list[str | None]] = defaultdict(list)
    for goal, rules in registry.goals().items():
        names[registry.family_of(rules).name].append(goal)
    return {**names, **{goal: [goal] for goal in registry.goals() if goal}}


def orders_for(
    tasks: Mapping[str, Count], mix: Sequence[str], options: Mapping[str, Any]
) -> list[Order]:
    """An order for each pair of a goal in the mix and a task."""
    for name in mix:
        require_choice("mix", name, goals_by_name())
    goals = [goal for name in mix for goal in goals_by_name()[name]]
    if not mix or "goal" in options:
        goals.append(options.get("goal"))
    return [
        Order.parse(**task, **own)
        for goal in dict.fromkeys(goals)
        for own in [_own_options(goal, options) if mix else dict(options)]
        for task in list(_each_task(tasks, own)) or [{}]
    ]


def _own_options(goal: str | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that apply to this goal, without those of the mix's other goals."""
    own = {option.name for option in options_of(registry.rules_for(goal))}
    others = {option.name for option in registry.all_options()} - own
    if goal is not None:
        others |= {"roman", "from_equation", "terms"}
    if goal != options.get("goal"):
        others |= {option.counted_by or "" for option in options_of(registry.rules_for(goal))}
    return {name: value for name, value in options.items() if name not in others} | {"goal": goal}


def _each_task(tasks: Mapping[str, Count], options: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    rules = {one.name: options[one.name] for one in registry.all_options() if one.name in options}
    for keyword, count in tasks.items():
        require_choice("tasks", keyword, KEYWORDS.values())
        if task := parse_options(**{keyword: count}, **rules)[0]:
            least = task.n if task.least is None else task.least
            yield from ({keyword: n} for n in range(least, task.n + 1))


class PuzzleMixer:
    """Makes puzzles from several orders in turn.

    If an order runs out at a level, the other orders fill in, and then the nearest level does.
    """

    def __init__(
        self,
        orders: Sequence[Order],
        levels: range | None,
        seed: Seed,
        used: UsedPuzzles,
        finish: Callable[[Result], Result | None] = lambda result: result,
    ) -> None:
        """`finish` gets each new puzzle, and returns the result to use, or None to skip it."""
        self._orders, self._seed, self._used, self._finish = orders, seed, used, finish
        self._open = [(at, level) for at in range(len(orders)) for level in levels or [None]]
        self._asked: Counter[_Batch] = Counter()
        self._given: Counter[object] = Counter()
        self._cause: object = Phrase("generate.tight_space")

    def fill(
        self, levels: Sequence[int | None], progress: Progress = lambda done: None
    ) -> list[Result]:
        """A puzzle for each of these levels. Raises Shortfall."""
        filled: dict[int, Result] = {}
        while len(filled) < len(levels):
            if not self._open:
                facts = {"n": len(filled), "count": len(levels), "cause": self._cause}
                raise Shortfall("generate.shortfall", **facts)
            places: dict[_Batch, list[int]] = defaultdict(list)
            for place, level in enumerate(levels):
                if place not in filled:
                    places[self._choose(level)].append(place)
            for batch, waiting in places.items():
                for place, result in zip(waiting, self._make(batch, len(waiting)), strict=False):
                    filled[place] = result
                    progress(len(filled))
        return [filled[place] for place in range(len(levels))]

    def _choose(self, wanted: int | None) -> _Batch:
        def groups(batch: _Batch) -> tuple[object, ...]:
            """The groups that a batch is in, widest first. The least used group goes next."""
            rules, task = self._orders[batch[0]].rules, self._orders[batch[0]].task
            action = task and task.action
            return type(rules), action, (type(rules), action), rules, batch[0]

        def priority(batch: _Batch) -> tuple[int, ...]:
            distance = abs((batch[1] or 0) - (wanted or 0))
            return self._is_rare(batch), distance, *(self._given[one] for one in groups(batch))

        chosen = min(self._open, key=priority)
        self._given.update(groups(chosen))
        return chosen

    def _is_rare(self, batch: _Batch) -> bool:
        """Whether puzzles with the batch's task seldom have its level."""
        order, level = self._orders[batch[0]], batch[1]
        usual = order.task and registry.family_of(type(order.rules)).tasks_dealt().get(order.task)
        return bool(level and usual and level not in usual)

    def _make(self, batch: _Batch, count: int) -> Iterator[Result]:
        index, level = batch
        if level and self._is_rare(batch) and level < _least_level(self._orders[index]):
            self._cause = Phrase("generate.tight_level")
            self._open.remove(batch)
            return
        levels = None if level is None else range(level, level + 1)
        order = replace(self._orders[index], levels=levels, avoid=self._used)
        seed, asked = self._seed, self._asked[batch]
        if seed is not None and self._asked:
            seed = f"{seed} {index} {level} {asked}"
        self._asked[batch] += 1
        exhausted = asked > 0
        try:
            for made in order.make(max(count, _LEAST_RETRY) if asked else count, seed):
                if self._used.add(made.puzzle) and (result := self._finish(made)):
                    exhausted = False
                    yield result
        except Shortfall as shortfall:
            self._cause, exhausted = shortfall.facts.get("cause", self._cause), True
        if exhausted:
            self._open.remove(batch)


@lru_cache
def _least_level(order: Order) -> int:
    """A level that no puzzle with the order's rules and task is below."""
    with suppress(Shortfall):
        # A family tells this only of a puzzle. Without its sticks, the task alone decides.
        puzzle = next(Order(order.rules, order.task).make(1, 0)).puzzle
        return puzzle.family.least_level(replace(puzzle, text=""))
    return 1
