"""Makes the new puzzles of a worksheet or a data set: a mix of kinds and levels, with no repeat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.generator import Generator
from matchwork.core.options import require_choice
from matchwork.core.order import Order, Seed, Shortfall
from matchwork.core.puzzle import parse_options
from matchwork.core.result import Result
from matchwork.core.task import KEYWORDS, Count
from matchwork.core.used import UsedPuzzles

Progress = Callable[[int], None]
"""A callback that gets the number of puzzles done so far."""
_MOST_TURNED_DOWN = 20


def unfit_error(result: Result) -> OptionError | None:
    """The error if this puzzle is already solved, has no answer, or was not searched to the end."""
    if result.complete and result.answers and not result.already_true:
        return None
    cause = "true" if result.already_true else "unsolvable" if result.complete else "slow"
    state = result.puzzle.family.wording.solved
    return OptionError(f"sheet.unfit_{cause}", equation=result.puzzle.text, state=state)


def _goals_by_name() -> dict[str, list[str | None]]:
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
        require_choice("mix", name, _goals_by_name())
    goals = [goal for name in mix for goal in _goals_by_name()[name]]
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


def mixed(
    orders: Sequence[Order],
    wanted: Sequence[int | None],
    seed: Seed,
    used: UsedPuzzles,
    progress: Progress = lambda done: None,
    finish: Callable[[Result], Result | None] = lambda result: result,
) -> list[Result]:
    """A new puzzle for each wanted level, from the orders' generators in turn. Raises Shortfall.

    If an order runs out at a level, the other orders fill in, and then the nearest level does.
    `finish` gets each new puzzle, and returns the result to use, or None to skip it.
    """
    generators = [
        Generator(replace(order, avoid=used), f"{seed} {at}" if at and seed is not None else seed)
        for at, order in enumerate(orders)
    ]
    batches = [(at, level) for at, order in enumerate(orders) for level in order.levels or [None]]
    filled, given, turned_down = list[Result](), Counter[object](), 0

    def priority(batch: tuple[int, int | None]) -> tuple[int, ...]:
        at, level = batch
        distance = abs((level or 0) - (wanted[len(filled)] or 0))
        return _is_rare(orders[at], level), distance, *(given[one] for one in _groups(orders[at]))

    while len(filled) < len(wanted):
        at, level = min(batches, key=priority)
        made = generators[at].take(level)
        if made and used.add(made.puzzle) and (result := finish(made)):
            filled.append(result)
            given.update(_groups(orders[at]))
            progress(len(filled))
            turned_down = 0
        elif not made or (turned_down := turned_down + 1) % _MOST_TURNED_DOWN == 0:
            batches.remove((at, level))
            if not batches:
                facts = {"n": len(filled), "count": len(wanted), "cause": generators[at].cause}
                raise Shortfall("generate.shortfall", **facts)
    return filled


def _groups(order: Order) -> tuple[object, ...]:
    """The groups that an order is in, widest first. The least used group goes next."""
    family, action = type(order.rules), order.task and order.task.action
    return family, action, (family, action), order.rules, order


def _is_rare(order: Order, level: int | None) -> bool:
    """Whether puzzles with the order's task seldom have this level."""
    making = registry.family_of(type(order.rules)).making()
    usual = order.task and making.tasks(order.rules).get(order.task)
    return bool(level and usual and level not in usual)
