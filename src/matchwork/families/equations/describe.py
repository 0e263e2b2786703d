"""An equation's rules and verdict in words."""

from matchwork.core import describe
from matchwork.core.words import Words
from matchwork.families.equations.puzzle import EquationPuzzle, EquationResult
from matchwork.families.row.glyphs import OPERATORS
from matchwork.families.row.notation import pretty


def limits(puzzle: EquationPuzzle, say: Words) -> list[str]:
    """All that a player must know to tell an answer from a near miss."""
    rules = puzzle.rules
    signs = [sign for sign in rules.ops if not puzzle.roman or sign in "+-"]
    lines = [say(f"solve.rules_{rules.name}")]
    if rules.free_layout or rules.ops != OPERATORS:
        lines.append(say("solve.limit_signs", signs=pretty(" ".join([*signs, "="]))))
    if "/" in signs and (rules.free_layout or "/" in puzzle.text):
        lines.append(say("solve.limit_slash"))
    if rules.free_layout and "-" in signs:
        lines.append(say("solve.limit_negative"))
    if rules.max_number is not None:
        lines.append(say("solve.limit_number", most=rules.max_number))
    elif not puzzle.roman:
        lines.append(say("solve.limit_no_number"))
    if puzzle.roman:
        lines.append(say("solve.limit_roman"))
    else:
        lines.append(say("solve.limit_zeros" if rules.leading_zeros else "solve.limit_no_zeros"))
    return lines


def verdict(result: EquationResult, say: Words) -> list[str]:
    found, count = len(result.answers), describe.count(result.puzzle)
    if not result.already_true:
        return [say("solve.answers" if found else "solve.no_solution", n=found, count=count)]
    others = say("solve.other_answers" if found else "solve.no_other_answer", n=found, count=count)
    return [say("solve.already_true"), others]
