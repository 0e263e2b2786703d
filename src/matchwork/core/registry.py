"""The registered families, found by a puzzle's goal. Equations are the family with no goal."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from matchwork.core.errors import OptionError
from matchwork.core.options import FamilyRules, Option, once_per_class, options_of, require_choice
from matchwork.core.task import Task
from matchwork.core.words import Phrase, add_words_beside, first_of

if TYPE_CHECKING:
    from matchwork.core.family import AnyFamily


class Goal(NamedTuple):
    """What a puzzle asks for, such as "largest". A family has one goal or several."""

    name: str | None
    rules: type[FamilyRules]
    counted_by: str | None
    """The option that has the goal's number, as in 3 squares."""

    @property
    def family(self) -> "AnyFamily":
        return family_of(self.rules)

    @property
    def word(self) -> str:
        """What `--mix` and the catalogue call it."""
        return self.name or self.family.name

    @property
    def options(self) -> list[Option]:
        """All but `goal` itself."""
        return [one for one in options_of(self.rules) if one.name != "goal"]

    @property
    def tasks(self) -> Mapping[Task, Sequence[int]]:
        """Those that can be made, each with the levels that its puzzles readily have."""
        return self.family.making().tasks(make_rules({"goal": self.name}))

    def words(self, use: str, otherwise: object = "") -> Phrase:
        """The entry `SECTION.USE_GOAL`, or else `SECTION.USE`, which the family's goals share."""
        key = f"{self.rules.section}.{use}"
        return first_of(f"{key}_{self.name}", key, otherwise=otherwise)

    @property
    def label(self) -> Phrase:
        return self.words("name", self.word)

    @property
    def family_label(self) -> Phrase:
        return first_of(f"{self.rules.section}.name", otherwise=self.family.name)


_ONLY_WORDS = re.compile(r"(?![IVXLCDM]+\b)[^\W\d]{2}[^\d=＝+]*", re.IGNORECASE)
"""Such as "shovel", but no Roman numeral."""

_GOALS: dict[str | None, Goal] = {}
_MODULES: dict[type[FamilyRules], str] = {}
_IMPLYING: list[type[FamilyRules]] = []
"""Those with an `implied` of their own. Asking the others would slow down every small puzzle."""


def register(rules: type[FamilyRules], module: str) -> None:
    """The family is `FAMILY` in the module, which loads on first use. Its words are read
    from `words.toml` beside its rules, and beside each class that those build on.
    """
    _MODULES[rules] = module
    goal = next((one for one in options_of(rules) if one.name == "goal"), None)
    for name in goal.choices if goal else [None]:
        _GOALS[name] = Goal(name, rules, goal.counted_by if goal else None)
    for owner in reversed(rules.__mro__):
        if issubclass(owner, FamilyRules) and owner is not FamilyRules:
            add_words_beside(str(sys.modules[owner.__module__].__file__))
            if "implied" in vars(owner):
                _IMPLYING.append(rules)


def goal(name: object) -> Goal:
    if name is not None:
        require_choice("goal", name, filter(None, _GOALS))
    return _GOALS[None if name is None else str(name)]


def question(fields: Mapping[str, Any]) -> str | None:
    """The field `question`, if it names one that a family asks. Lists have other uses for it."""
    asked = (rules.question for rules in _MODULES)
    return next((one for one in asked if one and one == fields.get("question")), None)


def with_one_goal(fields: Mapping[str, Any]) -> dict[str, Any]:
    """JSON's `question` "count" and `goal` "squares" are the one goal `count_squares` in here."""
    if not (asked := question(fields)):
        return dict(fields)
    prefix = f"{asked}_"
    known = [one.removeprefix(prefix) for one in _GOALS if one and one.startswith(prefix)]
    require_choice("goal", name := str(fields.get("goal")).removeprefix(prefix), known)
    rest = {field: value for field, value in fields.items() if field != "question"}
    return rest | {"goal": prefix + name}


def with_question(rules: FamilyRules) -> dict[str, Any]:
    """The rules as JSON has them: the reverse of `with_one_goal`."""
    fields = rules.to_json()
    if not rules.question:
        return fields
    name = fields["goal"].removeprefix(f"{rules.question}_")
    return {"question": rules.question, **fields, "goal": name}


def goals(having: str | None = None) -> list[Goal]:
    """With `having`, those whose family has that optional part."""
    return [one for one in _GOALS.values() if not having or one.family.has_part(having)]


@once_per_class
def family_of(rules: type[FamilyRules]) -> "AnyFamily":
    family: AnyFamily = import_module(_MODULES[rules]).FAMILY
    return family


def families() -> list["AnyFamily"]:
    return list(map(family_of, _MODULES))


def implied(typed: str) -> Mapping[str, Any]:
    """The keywords that a text implies, as `fish` does its goal and its usual task."""
    for rules in _IMPLYING:
        if keywords := rules.implied(typed):
            return keywords
    return {}


def offer(typed: str) -> tuple[Phrase | None, tuple[str, ...]]:
    """For a text that came with no goal: a question, and the goals that would read the text."""
    for rules in _MODULES:
        if question := rules.offer(typed):
            return question, tuple(name for name in _GOALS if name and _GOALS[name].rules is rules)
    return Phrase("input.only_words") if _ONLY_WORDS.fullmatch(typed) else None, ()


def all_options() -> list[Option]:
    """One for each name that any family's rules have: for flags, columns and schemas."""
    merged = _merged(one for rules in _MODULES for one in options_of(rules))
    return [one._replace(default=None) if one.name == "goal" else one for one in merged]


def all_wishes() -> list[Option]:
    return _merged(one for rules in _MODULES for one in options_of(rules.wishes))


def declarations(name: str) -> list[Option]:
    """Each family's own option or wish of this name."""
    classes = (one for rules in _MODULES for one in (rules, rules.wishes))
    return [one for options in classes for one in options_of(options) if one.name == name]


def _merged(options: Iterable[Option]) -> list[Option]:
    """Where families differ on a name, it takes any text. Only its own family checks a value."""
    found: dict[str, Option] = {}
    for one in options:
        first = found.setdefault(one.name, one)
        choices = tuple(dict.fromkeys(first.choices + one.choices))
        kind = first.kind if first.kind == one.kind else "text"
        found[one.name] = first._replace(kind=kind, choices=choices)
    return list(found.values())


def _only_goal_with(options: Mapping[str, Any]) -> str | None:
    """An option that just one goal has implies that goal."""
    for keyword in (keyword for keyword, value in options.items() if value):
        owners = [g.name for g in _GOALS.values() if any(o.name == keyword for o in g.options)]
        if len(owners) == 1 and owners[0]:
            return owners[0]
    return None


def make_rules(options: Mapping[str, Any]) -> FamilyRules:
    """The goal's rules. Other families' options are left out, or with no goal are an error."""
    name = options["goal"] if "goal" in options else _only_goal_with(options)
    known = {one.name: one for one in all_options()}
    rules = goal(name).rules
    own, values = {one.name: one for one in options_of(rules)}, {}
    for keyword, value in options.items():
        if keyword not in known:
            raise TypeError(f"unexpected keyword argument {keyword!r}")
        if one := own.get(keyword):
            came_as_text = known[keyword].kind == "text" and isinstance(value, str)
            values[one.attribute] = one.from_text(value) if came_as_text else value
        elif name is None and value != known[keyword].default:
            raise OptionError("input.needs_goal", option=known[keyword].flag)
    return rules(**values)
