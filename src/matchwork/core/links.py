"""A puzzle's ID: the query of a link. It spells the puzzle out, so it outlives any generator."""

from typing import Any, NamedTuple
from urllib.parse import quote, unquote, unquote_plus

from matchwork.core import registry
from matchwork.core.errors import OptionError
from matchwork.core.options import Option, parse_switch, parse_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import KEYWORDS


class Question(NamedTuple):
    """A puzzle, and whether its count is to be the fewest that works."""

    puzzle: Puzzle
    fewest: bool = False


def puzzle_id(puzzle: Puzzle, fewest: bool = False) -> str:
    """Options that have their defaults are left out."""
    pairs: list[tuple[str, object]] = [("puzzle", puzzle.text)]
    fewest = fewest and not puzzle.rules.question
    if not puzzle.rules.question and (not fewest or puzzle.action != "move"):
        pairs += puzzle.task.keywords.items()
    pairs += [("fewest", True)] if fewest else []
    for option, value in puzzle.rules.changed():
        pairs += [(option.in_links, one) for one in (value if type(value) is tuple else [value])]
    spelled = ((name, str(v).lower() if type(v) is bool else str(v)) for name, v in pairs)
    return "&".join(f"{name}={quote(value, safe=',')}" for name, value in spelled)


def read_id(query: str) -> Question:
    """Fields that it does not know, such as those that chat apps add, are ignored."""
    text, fewest, options = read_fields(query)
    if fewest and "moves" in options:
        raise OptionError("input.one_task")
    return Question(Puzzle.parse(text, **options), fewest)


def read_fields(query: str) -> tuple[str, bool, dict[str, Any]]:
    """The text, `fewest` and the keywords of `Puzzle.parse`, not yet checked."""
    raw: dict[str, list[str]] = {}
    for name, _, value in (pair.partition("=") for pair in query.removeprefix("?").split("&")):
        raw.setdefault(unquote_plus(name), []).append(value)
    options: dict[str, Any] = {
        name: parse_whole(unquote(raw[name][-1])) for name in KEYWORDS.values() if name in raw
    }
    goal = registry.goal(unquote_plus(raw["goal"][-1]) if "goal" in raw else None)
    for option in {one.name: one for one in (*registry.all_options(), *goal.options)}.values():
        if option.in_links in raw:
            options[option.name] = _value(option, raw[option.in_links])
    fields = (one.rules.text_field for one in (goal, *registry.goals()))
    text = next((raw[name][-1] for name in fields if name in raw), "")
    # In a query + means space; but where the = is unescaped too, a person typed it as plus.
    fewest = parse_switch("fewest", unquote(raw.get("fewest", ["0"])[-1]))
    return _decoded(text, "=" in text), fewest, options


def _value(option: Option, raw: list[str]) -> object:
    if option.kind == "several":
        return tuple(map(unquote_plus, raw))
    # Among signs a space is never meant, and is what an unescaped + arrives as.
    return option.from_text(_decoded(raw[-1], option.kind == "signs"))


def _decoded(raw: str, plus_is_meant: bool) -> str:
    return unquote(raw) if plus_is_meant and "%2b" not in raw.lower() else unquote_plus(raw)
