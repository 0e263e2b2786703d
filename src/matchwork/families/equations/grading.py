"""How hard a puzzle is, and why. The level is a heuristic; we have not measured it on players.

Roman puzzles follow the order that Knoblich, Ohlsson, Haider and Rhenius (1999) measured: moving
an I is easiest, changing a sign or breaking up a letter is harder, and III=III=III is hardest.
"""

import re
from collections.abc import Iterator

from matchwork.core.result import LEVELS, Grade
from matchwork.families.equations import truth
from matchwork.families.equations.puzzle import EquationAnswer
from matchwork.families.row.board import replay
from matchwork.families.row.glyphs import is_sign

TECHNIQUES = {
    "one_digit": 0,
    "letter_i": 0,
    "between_digits": 1,
    "across_equals": 1,
    "changed_sign": 1,
    "turned_board": 1,
    "changed_letter": 2,
    "moved_equals": 2,
    "new_symbol": 2,
    "vanished_symbol": 2,
    "trick": 3,
}
"""The levels that each adds. Only the hardest one that an answer needs counts."""

_EASY_NUMBER, _TWO_DIGITS = 20, 99
_UPTURNED = "?"
_MOVES_OF_DIGITS = {"one_digit", "between_digits", "across_equals"}
_CHANGES_OF_LAYOUT = {"new_symbol", "vanished_symbol"}


def grade(answer: EquationAnswer) -> Grade:
    needed = _roman_techniques(answer) if answer.puzzle.roman else set(techniques(answer))
    named = [name for name in TECHNIQUES if name in needed]
    extra_sticks = answer.puzzle.family.least_level(answer.puzzle.task) - 1
    burdens = list(_burdens(answer.equation))
    arithmetic = 2 if "large_numbers" in burdens or len(burdens) > 2 else min(len(burdens), 1)
    level = 1 + max(map(TECHNIQUES.__getitem__, named), default=0) + extra_sticks + arithmetic
    reasons = [*named, *(["several_sticks"] if extra_sticks else []), *burdens]
    return Grade(min(level, LEVELS[-1]), tuple(reasons), answer)


def techniques(answer: EquationAnswer) -> Iterator[str]:
    puzzle = answer.puzzle
    rules, played = puzzle.rules, replay(puzzle.board, answer.moves)
    # What is no glyph at the start is a digit that lies upside down.
    olds = [
        _UPTURNED if old is None else old
        for old in puzzle.alphabet.read(change.before for change in played.cells)
    ]
    news = puzzle.alphabet.read(change.after for change in played.cells)
    if rules.turn:
        yield "turned_board"
    if answer.equation.count("=") > 1:
        yield "trick"
    for index in set(played.position.values()):
        old, new, change = olds[index], news[index] or "", played.cells[index]
        if rules.cells.get(old, change.before) != change.before or "11" in (old, new):
            yield "trick"
        if rules.cells.get(new, change.after) != change.after:
            yield "trick"
        if "=" in (old, new):
            yield "moved_equals"
        elif puzzle.roman and not is_sign(old) and not is_sign(new):
            # A numeral that gains or loses a letter is still one numeral.
            yield "letter_i" if old + new == "I" else "changed_letter"
        elif not new:
            yield "vanished_symbol"
        elif not old or is_sign(old) != is_sign(new):
            yield "new_symbol"
        elif is_sign(old):
            yield "changed_sign"
    digits = {at for at, old in enumerate(olds) if (old or puzzle.roman) and not is_sign(old)}
    for move in answer.moves:
        ends = [played.position[place] for place in (move.source, move.target) if place]
        if "=" in olds[min(ends) + 1 : max(ends)]:
            yield "across_equals"
        elif digits.issuperset(ends):
            yield "one_digit" if min(ends) == max(ends) else "between_digits"


def _roman_techniques(answer: EquationAnswer) -> set[str]:
    """As a person sees them, where the solver's moves are only one of several ways there."""
    puzzle = answer.puzzle
    before, after = puzzle.rules.starting_symbols(puzzle.text), answer.equation
    needed = set(techniques(answer)) - _MOVES_OF_DIGITS
    if 0 < _changes_of_i(before, after) <= sum(puzzle.cost):
        return needed & {"turned_board", "trick"} | {"letter_i"}
    # A + that gives its upright to the numeral beside it may come as an I and a new minus.
    if needed & _CHANGES_OF_LAYOUT and sum(map(is_sign, before)) == sum(map(is_sign, after)):
        return needed - _CHANGES_OF_LAYOUT | {"changed_sign"}
    return needed


def _changes_of_i(before: str, after: str) -> int:
    """How many of the letter I are lifted or placed, if nothing else changes; or else 0."""
    if before.replace("I", "") != after.replace("I", ""):
        return 0
    runs = zip(re.split("[^I]", before), re.split("[^I]", after), strict=True)
    return sum(abs(len(old) - len(new)) for old, new in runs)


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
