"""Is this the best number, and if not, why not? The same for a typed answer and for the table."""

import re
from dataclasses import replace

from matchwork.core.result import Check
from matchwork.core.table import Outcome
from matchwork.core.task import MAX_STICKS
from matchwork.core.words import Phrase
from matchwork.families.numbers.notation import parse_number
from matchwork.families.numbers.puzzle import NumberPuzzle
from matchwork.families.numbers.solving import best_first, route
from matchwork.families.row.notation import has_leading_zero, pretty
from matchwork.families.row.playing import RowInPlay

_is_number = re.compile("-?[0-9]+").fullmatch


def check(puzzle: NumberPuzzle, typed: str) -> Check:
    number = parse_number(typed, signed=True)
    if fault := _broken_rule(puzzle, number):
        return Check(fault)
    # More moves than were asked for are tried too, so as to say how many it takes.
    generous = replace(puzzle, n=MAX_STICKS) if puzzle.action == "move" else puzzle
    moves = route(puzzle, number, generous.costs)
    if moves is None:
        return Check(_why_out_of_reach(puzzle, number))
    if len(moves) > puzzle.n:
        return Check(Phrase("number.moves", n=len(moves), asked=puzzle.n), moves)
    return Check(_shortcoming(puzzle, number) or Phrase("number.correct"), moves)


class NumberTable(RowInPlay):
    def outcome(self) -> Outcome:
        """The best number wins however few matches were moved for it."""
        puzzle, finished, symbols = self.puzzle, self.moves_left == 0, self.symbols
        assert isinstance(puzzle, NumberPuzzle)
        if not puzzle.n or (not finished and puzzle.action != "move"):
            return Outcome("playing")
        number = "".join(filter(None, symbols))
        if unreadable := symbols.count(None):
            fault: Phrase | None = Phrase("number.no_digit", n=unreadable)
        elif not _is_number(number):
            fault = Phrase("number.malformed")
        else:
            fault = _broken_rule(puzzle, number) or _shortcoming(puzzle, number)
        touched = self.moves_left < puzzle.n
        if fault is None:
            key = f"number.{'won' if touched else 'already'}_{puzzle.rules.goal}"
            return Outcome("won", Phrase(key, number=pretty(number)), number)
        if finished:
            return Outcome("wrong", fault)
        return Outcome("playing", fault if touched and not unreadable else None)


def _broken_rule(puzzle: NumberPuzzle, number: str) -> Phrase | None:
    """What rules the number out, however many sticks are touched."""
    rules = puzzle.rules
    if number.startswith("-") and not rules.allows_minus:
        return Phrase("number.negative")
    if number.startswith("-") and not int(number):
        return Phrase("number.negative_zero")
    if has_leading_zero(number) and not rules.leading_zeros:
        return Phrase("number.leading_zero", number=pretty(number))
    if not rules.free_layout and len(number) != len(puzzle.as_set):
        return Phrase("number.rules", rules=rules.name, n=len(puzzle.as_set))
    return None


def _shortcoming(puzzle: NumberPuzzle, number: str) -> Phrase | None:
    """For a number that can be made: None if it is the best."""
    best = next(best_first(puzzle))
    if number == best:
        return None
    if int(number) == int(best):
        return Phrase("number.not_shortest", number=pretty(number))
    better = Phrase(f"number.better_{puzzle.rules.goal}")
    return Phrase("number.not_best", number=pretty(number), better=better)


def _why_out_of_reach(puzzle: NumberPuzzle, number: str) -> Phrase:
    if surplus := puzzle.surplus(number):
        key = "number.more_sticks" if surplus > 0 else "number.fewer_sticks"
        return Phrase(key, n=abs(surplus))
    return Phrase("number.far" if puzzle.action == "move" else "number.needs_moving", n=puzzle.n)
