"""Makes the new puzzles of a worksheet or a data set: a mix of kinds and levels, with no repeat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.generator import Generator
from matchwork.core.options import require_choice
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.puzzle import Puzzle, parse_options
from matchwork.core.result import Result
from matchwork.core.task import KEYWORDS, Count

Progress = Callable[[int], None]
"""A callback that gets the number of puzzles done so far."""
_Batch = tuple[int, int | None]
"""The index of an order, and a level."""
_MOST_TURNED_DOWN = 20


def unfit_error(result: Result) -> OptionError | None:
    """The error if this puzzle is already solved, has no answer, or was not searched to the end."""
    if result.complete and result.answers and not result.already_true:
        return None
    cause = "true" if result.already_true else "unsolvable" if result.complete else "slow"
    state = result.puzzle.family.wording.solved
    return OptionError(f"sheet.unfit_{cause}", equation=result.puzzle.text, state=state)


class UsedPuzzles:
    """The keys of some puzzles and of their boards, as `Order.avoid` takes them.

    A board of one word, such as an equation, is used up for every task.
    """

    def __init__(self, puzzles: Iterable[Puzzle] = ()) -> None:
        self._known: set[str] = set()
        for puzzle in puzzles:
            self.add(puzzle)

    def __contains__(self, key: object) -> bool:
        return key in self._known or str(key).partition(" ")[0] in self._known

    def add(self, puzzle: Puzzle) -> bool:
        """Add the puzzle, and return whether it was new."""
        new = puzzle.key not in self
        self._known |= {puzzle.key, puzzle.board_key}
        return new


def goals_by_name() -> dict[str, list[str | None]]:
    """The names that `--mix` takes, each with its goals. A family's name means its main goals."""
    names: dict[str, list[str | None]] = defaultdict(list)
    goals = registry.goals(having="making")
    for goal in goals:
        if goal.name not in goal.rules.extra_goals:
            names[goal.family.name].append(goal.name)
    return names | {goal.name: [goal.name] for goal in goals if goal.name}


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
    chosen = registry.goal(goal)
    own = {one.name for one in chosen.options}
    others = {one.name for one in registry.all_options()} - own
    if goal != options.get("goal"):  # a number such as `terms` means another thing to each goal
        others |= {chosen.counted_by or "", *(one.name for one in registry.all_wishes())}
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
        self._orders, self._used, self._finish = orders, used, finish
        self._generators = [
            Generator(replace(order, levels=levels, avoid=used), own_seed)
            for at, order in enumerate(orders)
            for own_seed in [seed if seed is None or not at else f"{seed} {at}"]
        ]
        self._open = [(at, level) for at in range(len(orders)) for level in levels or [None]]
        self._given: Counter[object] = Counter()

    def fill(
        self, levels: Sequence[int | None], progress: Progress = lambda done: None
    ) -> list[Result]:
        """A puzzle for each of these levels. Raises Shortfall."""
        filled: list[Result] = []
        turned_down = 0
        while len(filled) < len(levels):
            at, level = batch = self._choose(levels[len(filled)])
            made = self._generators[at].take(level)
            if made and self._used.add(made.puzzle) and (result := self._finish(made)):
                filled.append(result)
                self._given.update(self._groups(batch))
                progress(len(filled))
                turned_down = 0
            elif not made or (turned_down := turned_down + 1) % _MOST_TURNED_DOWN == 0:
                self._open.remove(batch)
                if not self._open:
                    facts = {"n": len(filled), "count": len(levels)}
                    raise Shortfall("generate.shortfall", **facts, cause=self._generators[at].cause)
        return filled

    def _choose(self, wanted: int | None) -> _Batch:
        def priority(batch: _Batch) -> tuple[int, ...]:
            distance = abs((batch[1] or 0) - (wanted or 0))
            turns = (self._given[group] for group in self._groups(batch))
            return self._is_rare(batch), distance, *turns

        return min(self._open, key=priority)

    def _groups(self, batch: _Batch) -> tuple[object, ...]:
        """The groups that a batch is in, widest first. The least used group goes next."""
        rules, task = self._orders[batch[0]].rules, self._orders[batch[0]].task
        action = task and task.action
        return type(rules), action, (type(rules), action), rules, batch[0]

    def _is_rare(self, batch: _Batch) -> bool:
        """Whether puzzles with the batch's task seldom have its level."""
        order, level = self._orders[batch[0]], batch[1]
        usual = order.task and registry.family_of(type(order.rules)).making().tasks.get(order.task)
        return bool(level and usual and level not in usual)
