"""How hard a puzzle is, and why. The level is a heuristic; it has not been measured on players."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from matchwork.core.errors import OptionError
from matchwork.families.equations import truth
from matchwork.families.equations.solver import Answer, Result
from matchwork.families.row.board import read_cells, replay
from matchwork.families.row.glyphs import is_sign

LEVELS = range(1, 6)

TECHNIQUES = {
    "one_digit": 0,
    "between_digits": 1,
    "across_equals": 1,
    "changed_sign": 1,
    "moved_equals": 2,
    "new_symbol": 2,
    "vanished_symbol": 2,
    "trick": 3,
}
"""The levels that each adds. Only the hardest one that an answer needs counts."""

_EASY_NUMBER, _TWO_DIGITS = 20, 99
_ANSWERS_WEIGHED = 50


@dataclass(frozen=True)
class Grade:
    level: int
    reasons: tuple[str, ...]
    answer: Answer
    """The easiest answer, which sets the level."""


def grade(result: Result) -> Grade | None:
    """None without an answer, or if the search was cut short and may have missed an easy one."""
    if not result.answers or not result.complete:
        return None
    return easiest_first(result)[0]


def easiest_first(result: Result) -> list[Grade]:
    # The plainest answers come first, and among thousands the easiest is one of them.
    grades = map(_grade_answer, result.answers[:_ANSWERS_WEIGHED])
    return sorted(grades, key=lambda graded: graded.level)


def _grade_answer(answer: Answer) -> Grade:
    needed = set(_techniques(answer))
    techniques = [name for name in TECHNIQUES if name in needed]
    extra_sticks = min(answer.puzzle.n - 1, 2)
    burdens = list(_burdens(answer.equation))
    arithmetic = 2 if "large_numbers" in burdens or len(burdens) > 2 else min(len(burdens), 1)
    level = 1 + max(map(TECHNIQUES.__getitem__, techniques), default=0) + extra_sticks + arithmetic
    reasons = [*techniques, *(["several_sticks"] if extra_sticks else []), *burdens]
    return Grade(min(level, LEVELS[-1]), tuple(reasons), answer)


def parse_levels(levels: int | str | range | None) -> range:
    """One level, or a range of them typed as `2-4`. None means all."""
    if levels is None:
        return LEVELS
    if isinstance(levels, range):
        levels = f"{levels.start}-{levels.stop - 1}"
    ends = re.fullmatch(r"\s*([0-9])(?:\s*[-–~]\s*([0-9]))?\s*", str(levels))
    chosen = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
    if not chosen or not set(chosen) <= set(LEVELS):
        raise OptionError("grade.bad_level", value=levels)
    return chosen


def graded_json(result: Result, limit: int | None = None) -> dict[str, object]:
    """The result as `solve --json` prints it."""
    graded = grade(result)
    fields = result.to_json(limit)
    answers = fields.pop("answers")
    level, reasons = (graded.level, list(graded.reasons)) if graded else (None, [])
    return {**fields, "level": level, "reasons": reasons, "answers": answers}


def _techniques(answer: Answer) -> Iterator[str]:
    puzzle = answer.puzzle
    rules, played = puzzle.rules, replay(puzzle.board, answer.moves)
    olds = read_cells([column.before for column in played.columns], rules, puzzle.roman)
    news = read_cells([column.after for column in played.columns], rules, puzzle.roman)
    if answer.equation.count("=") > 1:
        yield "trick"
    for index in set(played.position.values()):
        old, new, column = olds[index] or "", news[index] or "", played.columns[index]
        if rules.cells.get(old, column.before) != column.before or "11" in (old, new):
            yield "trick"
        if rules.cells.get(new, column.after) != column.after:
            yield "trick"
        if "=" in (old, new):
            yield "moved_equals"
        elif puzzle.roman and not is_sign(old) and not is_sign(new):
            continue  # a numeral that gains or loses a letter is still one numeral
        elif not new:
            yield "vanished_symbol"
        elif not old or is_sign(old) != is_sign(new):
            yield "new_symbol"
        elif is_sign(old):
            yield "changed_sign"
    digits = {at for at, old in enumerate(olds) if (old or puzzle.roman) and not is_sign(old or "")}
    for move in answer.moves:
        ends = [played.position[place] for place in (move.source, move.target) if place]
        if "=" in olds[min(ends) + 1 : max(ends)]:
            yield "across_equals"
        elif digits.issuperset(ends):
            yield "one_digit" if min(ends) == max(ends) else "between_digits"


def _burdens(equation: str) -> Iterator[str]:
    numbers = [truth.numeral_value(numeral) for numeral in truth.numerals(equation)]
    if max(numbers) > _EASY_NUMBER:
        yield "large_numbers" if max(numbers) > _TWO_DIGITS else "two_digit_numbers"
    if "*" in equation or "/" in equation:
        yield "products"
    if equation.startswith("-") or "=-" in equation:
        yield "negative_numbers"
    if len(numbers) > 3:
        yield "many_numbers"
