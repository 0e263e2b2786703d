"""A puzzle's options, each declared once, as a field of its family's rules.

Keywords, flags, JSON fields, links, the bank's rows and the page's forms all follow from that
declaration. An option's help is the entry `help.option_NAME` of the catalogue.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from matchwork.core.errors import OptionError
from matchwork.core.words import Listing, Phrase

T = TypeVar("T")
Kind = Literal["switch", "whole", "choice", "several", "signs"]
"""On or off; a whole number or None; one of `choices`; a tuple of them; a string of them."""

_JSON_TYPES: dict[Kind, type] = {
    "switch": bool,
    "whole": int,
    "choice": str,
    "several": list,
    "signs": str,
}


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

    @property
    def flag(self) -> str:
        return self.in_links.replace("_", "-")

    def checked(self, value: Any) -> Any:
        """The value in its one spelling, so that equal rules compare equal."""
        if self.kind == "switch":
            return bool(value)
        if self.kind == "whole":
            if value is not None:
                require_whole(self.flag, value, 0)
            return value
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
        listed = value if isinstance(value, list) else []
        if not isinstance(value, _JSON_TYPES[self.kind]) or any(type(v) is not str for v in listed):
            raise OptionError("input.field", option=self.name)
        return value


def option(
    kind: Kind,
    default: Any,
    choices: Iterable[str] = (),
    *,
    name: str | None = None,
    in_links: str | None = None,
    counted_by: str | None = None,
) -> Any:
    """Declares a field of a `FamilyRules` as an option."""
    declared = {"declared": (name, kind, tuple(choices), in_links, counted_by)}
    return field(default=default, metadata=declared)


@dataclass(frozen=True)
class FamilyRules:
    """What a family's puzzles are set under. The option `goal` tells the families apart."""

    text_field: ClassVar[str] = "puzzle"
    """The field of JSON that holds the puzzle itself."""
    spans_lines: ClassVar[bool] = False
    """Whether people type a puzzle as a drawing of several lines."""

    def __post_init__(self) -> None:
        for one in options_of(type(self)):
            object.__setattr__(self, one.attribute, one.checked(getattr(self, one.attribute)))

    @classmethod
    def offer(cls, typed: str) -> Phrase | None:
        """If this family could read a text that came with no goal, the question to ask."""
        return None

    @property
    def advice_on_no_sticks(self) -> Phrase | None:
        """What would allow a task a count of 0."""
        return None

    @property
    def fewest_sticks(self) -> int:
        """The least count that a task may have."""
        return 1

    def to_json(self) -> dict[str, Any]:
        values = ((one.name, getattr(self, one.attribute)) for one in options_of(type(self)))
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values}

    def variants(self) -> Iterator[Self]:
        """These rules with one option set otherwise. A limit is lifted; the goal stays."""
        goal = next((one for one in options_of(type(self)) if one.name == "goal"), None)
        for one in options_of(type(self)):
            if not goal or one.name not in (goal.name, goal.counted_by):
                for value in one.other_values(getattr(self, one.attribute)):
                    with suppress(OptionError):
                        yield replace(self, **{one.attribute: value})

    def changes_json(self, since: "FamilyRules") -> dict[str, Any]:
        fields = self.to_json()
        return {one.name: fields[one.name] for one, _ in self.changed(since)}

    def condition(self, since: "FamilyRules") -> Phrase:
        """How these rules differ from the others, such as "under the tricks rules"."""
        clauses = []
        for one, value in self.changed(since):
            before = getattr(since, one.attribute)
            for choice in sorted(set(value) ^ set(before)) if one.kind == "several" else [value]:
                is_on = choice in value if one.kind == "several" else value != one.default
                own = f"_{choice}" * (one.kind == "several")
                key = f"condition.{'' if is_on else 'usual_'}{one.name}{own}"
                clauses.append(Phrase(key, value=choice))
        return Phrase("solve.just", examples=Listing(clauses, "solve.and"))

    def changed(self, since: "FamilyRules | None" = None) -> list[tuple[Option, Any]]:
        """The options that differ from their defaults, or from those of like rules."""
        return [
            (one, value)
            for one in options_of(type(self))
            for value in [getattr(self, one.attribute)]
            if value != (getattr(since, one.attribute) if since else one.default)
            or (one.name == "goal" and not since)
        ]


def once_per_class(work: Callable[[type[FamilyRules]], T]) -> Callable[[type[FamilyRules]], T]:
    return cache(work)  # type: ignore[return-value]  # mypy takes a dataclass's class for unhashable


@once_per_class
def options_of(rules: type[FamilyRules]) -> tuple[Option, ...]:
    """In the order of the constructor's parameters."""
    return tuple(
        Option(name or f.name, f.name, kind, f.default, choices, link or name or f.name, counted_by)
        for f in sorted(fields(rules), key=lambda f: bool(f.kw_only))
        for name, kind, choices, link, counted_by in [f.metadata["declared"]]
    )


def require_choice(option: str, value: object, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        raise OptionError("input.choice", option=option, value=value, choices=" ".join(known))


def require_whole(option: str, value: object, least: int, most: int | None = None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        code = "input.at_least" if most is None else "input.range"
        raise OptionError(code, option=option, value=repr(value), least=least, most=most)
