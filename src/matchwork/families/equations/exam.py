"""An equation as it is set to a model: all of its rules, and the equations in a reply."""

import re
from collections.abc import Iterator

from matchwork.core.errors import NotationError
from matchwork.core.exam import Mention
from matchwork.core.words import Words
from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.row import notation
from matchwork.families.row.exam import RowExam, digit_shapes


def _expression(numeral: str, signs: str) -> str:
    sign = rf" *(?:=+(?: *-)?|[-+{signs}]) *"
    whole = rf"(?:- *)?{numeral}(?:{sign}{numeral})*+"
    return rf"(?<![0-9A-Za-z^√])(?<![0-9]\.){whole}(?![0-9A-Za-z^]|\.[0-9])"


_EXPRESSIONS = _expression("[0-9]++", "*/×÷·⋅∗xX"), _expression("[IVXLCivxlc]++", "/÷")


class EquationExam(RowExam[EquationPuzzle]):
    def rules_in_full(self, puzzle: EquationPuzzle, say: Words) -> list[str]:
        rules, signs = puzzle.rules, puzzle.signs
        applying = {
            f"row.rules_means_{rules.name}": True,
            "limits.sign": rules.free_layout or rules.name == "classic",
            "limits.slash": "/" in signs and (rules.free_layout or "/" in puzzle.text),
            "limits.max_number": rules.max_number is not None,
            "limits.may_be_negative": rules.negatives,
            "limits.negative": not rules.negatives,
            "limits.roman": puzzle.roman,
            "limits.may_lead_with_zero": rules.leading_zeros and not puzzle.roman,
            "limits.leading_zero": not rules.leading_zeros and not puzzle.roman,
            "prompt.no_shortcut": puzzle.action == "move" and (puzzle.least or puzzle.n) > 1,
        }
        facts = {"signs": notation.pretty(" ".join([*signs, "="])), "most": rules.max_number}
        sentences = [say(key, **facts) for key, applies in applying.items() if applies]
        return sentences if puzzle.roman else [digit_shapes(puzzle, say), *sentences]

    def mentions(self, puzzle: EquationPuzzle, text: str) -> Iterator[Mention]:
        """Working out a side, as in "6+4=10", and checking, as in "4=4", are seldom answers."""
        sides = puzzle.text.split("=")
        for found in re.finditer(_EXPRESSIONS[puzzle.roman], text):
            try:
                equation = notation.parse(found[0])
            except NotationError:
                continue
            left, _, right = equation.partition("=")
            in_passing = equation == puzzle.text or (
                left == right if left.isalnum() else left in sides
            )
            yield Mention(*found.span(), equation, in_passing)
