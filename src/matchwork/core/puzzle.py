"""A puzzle of any family: its text, a task, and the rules that it is set under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from matchwork.core import registry
from matchwork.core.errors import NotationError, OptionError
from matchwork.core.options import FamilyRules, options_of, require_choice
from matchwork.core.task import KEYWORDS, Action, Count, Task, parse_task, split_task

if TYPE_CHECKING:
    from matchwork.core.family import AnyFamily

Typed = str | int | Iterable[str]
"""A puzzle or an answer as people type it, a number, or a figure's list of sticks or lines."""


def as_text(typed: Typed) -> str:
    return str(typed) if isinstance(typed, str | int | dict) else "\n".join(typed)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Move, add or remove `n` sticks of `text`. Create one with `Puzzle.parse`.

    Each family has a subclass, with rules of its own.
    """

    text: str
    action: Action
    n: int
    rules: FamilyRules
    least: int | None = None
    """Set if any count from here to `n` will do."""

    @staticmethod
    def parse(text: Typed, moves: Count | None = None, **options: Any) -> "Puzzle":
        """Read a puzzle as people type it. The text may state the task in words.

        A count that is given here comes first. With none at all, one stick is to be moved,
        unless the text names a puzzle that has a usual task, as `fish` does.
        """
        return as_puzzle(text, moves, options)

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> "Puzzle":
        """The reverse of `to_json`. Fields left out have their defaults; others are ignored."""
        fields = registry.with_one_goal(fields)
        if fields.get("goal") is None:
            fields = {**fields, "goal": _implied_goal(fields)}
        rules = registry.goal(fields["goal"]).rules
        text = fields.get(rules.text_field, fields.get("puzzle"))
        if not isinstance(text, str) and fields.get("goal") is None:
            for other in (one.rules for one in registry.goals()):
                if other.text_field != "puzzle" and other.text_field in fields:
                    raise OptionError("input.needs_goal", option=other.text_field)
        parts = text if rules.text_field != "puzzle" and isinstance(text, list) else [text]
        if not all(isinstance(part, str) for part in parts):
            raise OptionError("input.field", option=rules.text_field)
        for name in "n", "n_min":
            if not isinstance(fields.get(name), int | None):
                raise OptionError("input.field", option=name)
        options: dict[str, Any] = {
            one.name: one.from_json(fields[one.name])
            for one in options_of(rules)
            if fields.get(one.name) is not None
        }
        action, n = fields.get("action", "move"), fields.get("n")
        require_choice("action", action, KEYWORDS)
        task = Task(action, 1 if n is None else n, fields.get("n_min"))
        stated = n is not None or task != Task()  # or else the text may state it
        return Puzzle.parse(text or "", **options | (task.keywords if stated else {}))

    def to_json(self) -> dict[str, Any]:
        return {
            self.rules.text_field: self.text,
            "action": self.action,
            "n": self.n,
            **({} if self.least is None else {"n_min": self.least}),
            **registry.with_question(self.rules),
        }

    @property
    def family(self) -> "AnyFamily":
        return registry.family_of(type(self.rules))

    @property
    def task(self) -> Task:
        return Task(self.action, self.n, self.least)

    @property
    def cost(self) -> tuple[int, int]:
        """How many sticks an answer lifts, and how many it places."""
        return 0 if self.action == "add" else self.n, 0 if self.action == "remove" else self.n

    @property
    def already_true(self) -> bool:
        """Whether the sticks meet the goal as they lie."""
        return False

    @property
    def shows_negatives(self) -> bool:
        """Whether the puzzle itself is one that the rule `negatives` would not allow."""
        return False

    @property
    def idle_options(self) -> tuple[str, ...]:
        """Those of its family's options that mean nothing to this puzzle."""
        return ()

    @property
    def board_key(self) -> str:
        """The same for puzzles whose sticks lie alike, whatever their tasks."""
        return self.text

    @property
    def key(self) -> str:
        """The same for puzzles that a player would call the same, whatever their finer rules."""
        return f"{self.board_key} {self.action} {self.n}"

    def each_count(self) -> list[Self]:
        """A puzzle for each count of a range, or just this one."""
        least = self.n if self.least is None else self.least
        return [replace(self, n=n, least=None) for n in range(least, self.n + 1)]

    def each_search(self) -> list[Self]:
        """The puzzles that the family solves and checks, one by one, in place of this one."""
        return self.each_count()

    def require_one_count(self) -> None:
        """Playing, keeping and printing take no range."""
        if self.least is not None:
            raise OptionError("input.one_count")

    def __str__(self) -> str:
        return self.text


def _implied_goal(fields: Mapping[str, Any]) -> object:
    texts = (fields.get(goal.rules.text_field) for goal in registry.goals())
    text = next(filter(None, texts), "")
    return registry.implied(" ".join(map(str, text)) if type(text) is list else str(text)).get(
        "goal"
    )


def _with_implied(implied: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords, and for those that are left out what the text implies."""
    if given.get("goal", implied["goal"]) != implied["goal"]:
        return dict(given)
    stated = {name: value for name, value in given.items() if value is not None}
    if stated.keys() & KEYWORDS.values():
        implied = {name: value for name, value in implied.items() if name not in KEYWORDS.values()}
    return {**given, **implied, **stated}


def as_puzzle(puzzle: Typed | Puzzle, moves: Count | None, options: Mapping[str, Any]) -> Puzzle:
    if isinstance(puzzle, Puzzle):
        if moves is not None or options:
            raise OptionError("input.own_rules")
        if type(puzzle) is Puzzle:  # constructed directly, so not yet of its family's subclass
            return Puzzle.parse(puzzle.text, **puzzle.task.keywords | puzzle.rules.to_json())
        return puzzle
    typed = as_text(puzzle)
    if implied := registry.implied(typed):
        options = _with_implied(dict(implied), {**options, "moves": moves})
        moves = options.pop("moves")
    try:
        family, task, rules = _parse_once(moves, **options)
    except TypeError:  # such as a list of shapes, which cannot be a cache's key
        family, task, rules = _parse_once.__wrapped__(moves, **options)
    try:
        made: Puzzle = family.read(typed, task, rules)
    except NotationError as error:
        rest, stated = split_task(typed)
        if stated and not split_task(rest)[1]:
            given = parse_options(moves, **options)[0]
            rules_alone = {k: v for k, v in options.items() if k not in KEYWORDS.values()}
            return Puzzle.parse(rest, **rules_alone | (given or stated).keywords)
        if options.get("goal") is None:
            error.offer, error.goals = registry.offer(typed)
        raise
    return made


def parse_options(
    moves: Count | None = None,
    *,
    add: Count | None = None,
    remove: Count | None = None,
    **options: Any,
) -> tuple[Task | None, FamilyRules]:
    """The task, if one is given, and the rules."""
    rules = registry.make_rules(options)
    try:
        return parse_task(moves, add, remove, rules.fewest_sticks, rules.most_added), rules
    except OptionError as error:
        if error.facts.get("value") == "0":
            error.advice = rules.advice_on_no_sticks
        raise


@lru_cache(maxsize=256, typed=True)
def _parse_once(moves: Count | None, **options: Any) -> tuple["AnyFamily", Task, FamilyRules]:
    """Cached, as a batch repeats the options for every line."""
    task, rules = parse_options(moves, **options)
    return registry.family_of(type(rules)), task or Task(), rules
