"""Options, each declared once, as a field of a dataclass that its family owns.

Keywords, flags, JSON fields, links, the bank's rows and the page's forms all follow from that
declaration. `Option.words` finds what is said of an option.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from matchwork.core.errors import OptionError
from matchwork.core.words import Phrase, first_of, joined

T = TypeVar("T")
Kind = Literal["switch", "whole", "choice", "several", "signs", "text"]
"""On or off; a whole number or None; one of `choices`; a tuple of them; a string of them; and any
text or None, such as a figure, which the family reads for itself."""

_JSON_TYPES: dict[Kind, type | tuple[type, ...]] = {
    "switch": bool,
    "whole": int,
    "choice": str,
    "several": list,
    "signs": str,
    "text": (str, list),
}
_SWITCHES = dict.fromkeys(("true", "1", "yes", "on", "t", "y"), True)
_SWITCHES |= dict.fromkeys(("false", "0", "no", "off", "f", "n"), False)


class Option(NamedTuple):
    name: str
    """As a keyword and as a field of JSON."""
    attribute: str
    kind: Kind
    default: Any
    choices: tuple[str, ...]
    in_links: str
    """The name in a link. With dashes for underscores it is the flag."""
    counted_by: str | None
    """For a goal: the option that its flag's number sets, as `--squares 3` sets `target`."""
    section: str
    """Where the catalogue has its words."""

    @property
    def flag(self) -> str:
        return self.in_links.replace("_", "-")

    def words(self, *uses: str, otherwise: object = "", **facts: object) -> Phrase:
        """The first entry `SECTION.NAME_USE` that there is; docs/architecture.md lists the uses."""
        keys = (f"{self.section}.{self.name}_{use}" for use in uses)
        return first_of(*keys, otherwise=otherwise, **facts)

    @property
    def label(self) -> Phrase:
        return self.words("label", "help", otherwise=self.name)

    def choice_name(self, choice: object) -> Phrase:
        return self.words(f"is_{choice}", otherwise=choice)

    def checked(self, value: Any) -> Any:
        """The value in its one spelling, so that equal rules compare equal."""
        if self.kind == "switch":
            return bool(value)
        if self.kind == "whole":
            if value is not None:
                require_whole(self.flag, value, 0)
            return value
        if self.kind == "text":
            parts = value if isinstance(value, list | tuple) else [value]
            return None if value is None else " ".join(map(str, parts))
        several = self.kind == "signs" or (self.kind == "several" and not isinstance(value, str))
        chosen = list(value) if several else [value]
        for one in chosen:
            require_choice(self.flag, one, self.choices)
        if self.kind == "signs":
            return "".join(sign for sign in self.choices if sign in chosen)
        return tuple(sorted(set(chosen))) if self.kind == "several" else value

    def other_values(self, value: Any) -> list[Any]:
        if self.kind == "several":
            return [tuple(set(value) ^ {choice}) for choice in self.choices]
        values = {"switch": (True, False), "choice": self.choices}.get(self.kind, (self.default,))
        return [other for other in values if other != value]

    def from_json(self, value: object) -> object:
        listed = value if isinstance(value, list) and self.kind == "several" else []
        if not isinstance(value, _JSON_TYPES[self.kind]) or any(type(v) is not str for v in listed):
            raise OptionError("input.field", option=self.name)
        return value

    def from_text(self, text: str) -> object:
        if self.kind == "switch":
            return parse_switch(self.in_links, text)
        return parse_whole(text) if self.kind == "whole" else text


def option(
    kind: Kind,
    default: Any,
    choices: Iterable[str] = (),
    *,
    name: str | None = None,
    in_links: str | None = None,
    counted_by: str | None = None,
) -> Any:
    """Declares a field of an `Options` as an option."""
    declared = {"declared": (name, kind, tuple(choices), in_links, counted_by)}
    return field(default=default, metadata=declared)


@dataclass(frozen=True)
class Options:
    """A subclass declares its fields with `option`."""

    section: ClassVar[str] = ""
    """The section of the catalogue with the words for the options that this class declares."""

    def __post_init__(self) -> None:
        for one in options_of(type(self)):
            object.__setattr__(self, one.attribute, one.checked(getattr(self, one.attribute)))

    def to_json(self) -> dict[str, Any]:
        values = ((one.name, getattr(self, one.attribute)) for one in options_of(type(self)))
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values}


@dataclass(frozen=True)
class Wishes(Options):
    """What only the generator is told, such as how many terms an equation is to have."""

    @property
    def is_finite(self) -> bool:
        """Whether so few puzzles fit that they can all be listed."""
        return False


@dataclass(frozen=True)
class FamilyRules(Options):
    """What a family's puzzles are set under. The option `goal` tells the families apart."""

    text_field: ClassVar[str] = "puzzle"
    """The field of JSON that holds the puzzle itself."""
    spans_lines: ClassVar[bool] = False
    """Whether people type a puzzle as a drawing of several lines."""
    question: ClassVar[str | None] = None
    """Such as "count", if a puzzle asks about its sticks as they lie, and so has no task."""
    wishes: ClassVar[type[Wishes]] = Wishes
    most_added: ClassVar[int | None] = None
    """If a puzzle that starts from nothing may add more sticks than any other task has."""
    extra_goals: ClassVar[tuple[str, ...]] = ()
    """The goals that `--mix` takes only by their own names, and not by the family's."""

    @classmethod
    def implied(cls, typed: str) -> Mapping[str, Any]:
        """For a text that can only be this family's: its `goal`, and any usual task and options.

        They are keywords of `Puzzle.parse`. Every text is asked about, so a no must be quick.
        """
        return {}

    @classmethod
    def offer(cls, typed: str) -> Phrase | None:
        """If this family could read a text that came with no goal, the question to ask."""
        return None

    @property
    def advice_on_no_sticks(self) -> Phrase | None:
        """Advice for a task with a count of 0: the option that would allow it."""
        return None

    @property
    def fewest_sticks(self) -> int:
        """The least count that a task may have."""
        return 1

    def changed(self, since: "FamilyRules | None" = None) -> list[tuple[Option, Any]]:
        """The options that differ from their defaults, or from those of like rules."""
        return [
            (one, value)
            for one in options_of(type(self))
            for value in [getattr(self, one.attribute)]
            if value != (getattr(since, one.attribute) if since else one.default)
            or (one.name == "goal" and not since)
        ]

    def variants(self) -> Iterator[Self]:
        """These rules with one option set otherwise. A limit is lifted; the goal stays."""
        for one in side_options(type(self)):
            for value in one.other_values(getattr(self, one.attribute)):
                with suppress(OptionError):
                    yield replace(self, **{one.attribute: value})

    def condition(self, since: "FamilyRules") -> Phrase:
        """How these rules differ from the others, such as "under the tricks rules"."""
        clauses = []
        for one, value in self.changed(since):
            if one.kind == "several":
                toggled = sorted(set(value) ^ set(getattr(since, one.attribute)))
                uses = [[f"{'if' if c in value else 'unless'}_{c}"] for c in toggled]
            else:
                uses = [["unless", "if"] if value == one.default else ["if"]]
            plain = Phrase("solve.with_option", option=one.name, value=value)
            clauses += [one.words(*use, otherwise=plain, value=value) for use in uses]
        return joined(clauses, "solve.and")


def once_per_class(work: Callable[[type[Any]], T]) -> Callable[[type[Any]], T]:
    return cache(work)  # type: ignore[return-value]  # mypy takes a dataclass's class for unhashable


@once_per_class
def options_of(options: type[Options]) -> tuple[Option, ...]:
    """In the order of the constructor's parameters."""
    sections = {
        name: owner.section
        for owner in reversed(options.__mro__)
        if issubclass(owner, Options)
        for name in owner.__annotations__
    }
    return tuple(
        Option(name, f.name, kind, f.default, choices, link or name, counted_by, sections[f.name])
        for f in sorted(fields(options), key=lambda f: bool(f.kw_only))
        for own_name, kind, choices, link, counted_by in [f.metadata["declared"]]
        for name in [own_name or f.name]
    )


def side_options(rules: type[FamilyRules]) -> list[Option]:
    """All but the goal and its number."""
    goal = {"goal", *(one.counted_by for one in options_of(rules))}
    return [one for one in options_of(rules) if one.name not in goal]


def parse_switch(name: str, text: str) -> bool:
    if text.lower() not in _SWITCHES:
        raise OptionError("input.choice", option=name, value=text, choices="true false")
    return _SWITCHES[text.lower()]


def parse_whole(text: str) -> int | str:
    """Any other text is left for the option's own check, which names it."""
    with suppress(ValueError):
        return int(text)
    return text


def require_choice(option: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise OptionError("input.choice", option=option, value=value, choices=" ".join(known))


def require_whole(option: str, value: object, least: int, most: int | None = None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        code = "input.at_least" if most is None else "input.range"
        raise OptionError(code, option=option, value=repr(value), least=least, most=most)
