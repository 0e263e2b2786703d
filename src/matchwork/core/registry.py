"""The families that there are. `families/__init__.py` registers them."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from matchwork.core.errors import OptionError
from matchwork.core.options import FamilyRules, Option, once_per_class, options_of, require_choice
from matchwork.core.words import Phrase

if TYPE_CHECKING:
    from matchwork.core.family import AnyFamily

_BY_GOAL: dict[str | None, type[FamilyRules]] = {}


def register(rules: type[FamilyRules]) -> None:
    """The family is `FAMILY` in the module `family` beside its rules, and loads on first use."""
    goal = goal_option(rules)
    _BY_GOAL.update(dict.fromkeys(goal.choices if goal else [None], rules))


def goal_option(rules: type[FamilyRules]) -> Option | None:
    return next((one for one in options_of(rules) if one.name == "goal"), None)


def goals() -> dict[str | None, type[FamilyRules]]:
    """The rules of each goal. Equations have the goal None."""
    return dict(_BY_GOAL)


def is_counted(goal: str) -> bool:
    """Whether the goal comes with a number, as in 3 squares."""
    option = goal_option(rules_for(goal))
    return bool(option and option.counted_by)


def rules_for(goal: object) -> type[FamilyRules]:
    if goal is not None:
        require_choice("goal", goal, filter(None, _BY_GOAL))
    return _BY_GOAL[None if goal is None else str(goal)]


@once_per_class
def family_of(rules: type[FamilyRules]) -> "AnyFamily":
    family: AnyFamily = import_module(f"{rules.__module__.rpartition('.')[0]}.family").FAMILY
    return family


def families() -> list["AnyFamily"]:
    return [family_of(rules) for rules in dict.fromkeys(_BY_GOAL.values())]


def offer(typed: str) -> tuple[Phrase | None, tuple[str, ...]]:
    """For a text that is no equation: the goals that would read it, and a question on them."""
    for rules in dict.fromkeys(_BY_GOAL.values()):
        if (question := rules.offer(typed)) and (goal := goal_option(rules)):
            return question, goal.choices
    return None, ()


def all_options() -> list[Option]:
    """Every family's options, each once."""
    found: dict[str, Option] = {}
    for rules in _BY_GOAL.values():
        for one in options_of(rules):
            found.setdefault(one.name, one)
    if goal := found.get("goal"):
        found["goal"] = goal._replace(default=None, choices=tuple(filter(None, _BY_GOAL)))
    return list(found.values())


def make_rules(options: Mapping[str, Any]) -> FamilyRules:
    """Under a goal, other families' options do not apply. With none, they ask for one."""
    goal, known = options.get("goal"), {one.name: one for one in all_options()}
    rules = rules_for(goal)
    own = {one.name: one.attribute for one in options_of(rules)}
    for name, value in options.items():
        if name not in known and name != "goal":
            raise TypeError(f"unexpected keyword argument {name!r}")
        if goal is None and name not in (*own, "goal") and value != known[name].default:
            raise OptionError("input.needs_goal", option=known[name].flag)
    return rules(**{own[name]: value for name, value in options.items() if name in own})
