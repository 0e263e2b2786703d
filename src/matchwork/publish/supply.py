"""New puzzles of several kinds, at given levels, with none twice."""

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
"""It is told how many puzzles are done."""
_Batch = tuple[int, int | None]
"""The index of an order, and a level."""
_LEAST_RETRY = 10


def objection(result: Result) -> OptionError | None:
    """Why nobody can be set this puzzle, with a key that is complete."""
    if result.complete and result.answers and not result.already_true:
        return None
    cause = "true" if result.already_true else "unsolvable" if result.complete else "slow"
    state = result.puzzle.family.solved_as_it_lies()
    return OptionError(f"sheet.unfit_{cause}", equation=result.puzzle.text, state=state)


class Seen:
    """The keys of puzzles that must not come again. A written one is the same under any task."""

    def __init__(self, puzzles: Iterable[Puzzle] = ()) -> None:
        self._known: set[str] = set()
        for puzzle in puzzles:
            self.add(puzzle)

    def __contains__(self, key: object) -> bool:
        return key in self._known or str(key).partition(" ")[0] in self._known

    def add(self, puzzle: Puzzle) -> bool:
        """Whether it is new."""
        new = puzzle.key not in self
        self._known.add(puzzle.text if puzzle.family.written else puzzle.key)
        return new


def kinds() -> dict[str, list[str | None]]:
    """The goals that each name in a mix stands for: a family's, or a goal's own."""
    names: dict[str, list[str | None]] = defaultdict(list)
    for goal, rules in registry.goals().items():
        names[registry.family_of(rules).name].append(goal)
    return {**names, **{goal: [goal] for goal in registry.goals() if goal}}


def orders_for(
    tasks: Mapping[str, Count], mix: Sequence[str], options: Mapping[str, Any]
) -> list[Order]:
    """One for each goal and task. The goals come in turn."""
    for name in mix:
        require_choice("mix", name, kinds())
    goals = [goal for name in mix for goal in kinds()[name]]
    if not mix or "goal" in options:
        goals.append(options.get("goal"))
    return [
        Order.parse(**task, **own)
        for goal in dict.fromkeys(goals)
        for own in [_own_options(goal, options) if mix else dict(options)]
        for task in list(_each_task(tasks, own)) or [{}]
    ]


def _own_options(goal: str | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """In a mix, a goal is given only the options that are meant for it."""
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


class Supply:
    """Where one order runs out at a level, the others stand in, and then the nearest level."""

    def __init__(
        self,
        orders: Sequence[Order],
        levels: range | None,
        seed: Seed,
        seen: Seen,
        finish: Callable[[Result], Result | None] = lambda result: result,
    ) -> None:
        """`finish` may change a new puzzle, or turn it down."""
        self._orders, self._seed, self._seen, self._finish = orders, seed, seen, finish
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
        def turns(batch: _Batch) -> tuple[object, ...]:
            """Families take turns, then actions, and then a family's goals and tasks."""
            rules, task = self._orders[batch[0]].rules, self._orders[batch[0]].task
            action = task and task.action
            return type(rules), action, (type(rules), action), rules, batch[0]

        def merit(batch: _Batch) -> tuple[int, ...]:
            distance = abs((batch[1] or 0) - (wanted or 0))
            return self._is_rare(batch), distance, *(self._given[turn] for turn in turns(batch))

        chosen = min(self._open, key=merit)
        self._given.update(turns(chosen))
        return chosen

    def _is_rare(self, batch: _Batch) -> bool:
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
        order = replace(self._orders[index], levels=levels, avoid=self._seen)
        seed, asked = self._seed, self._asked[batch]
        if seed is not None and self._asked:
            seed = f"{seed} {index} {level} {asked}"
        self._asked[batch] += 1
        exhausted = asked > 0
        try:
            for made in order.make(max(count, _LEAST_RETRY) if asked else count, seed):
                if self._seen.add(made.puzzle) and (result := self._finish(made)):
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
