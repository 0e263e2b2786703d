"""An equation in play: what the sticks on the table amount to."""

from matchwork.core.solving import check
from matchwork.core.table import Outcome
from matchwork.core.words import Phrase
from matchwork.families.equations import truth
from matchwork.families.equations.checking import broken_rule
from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.row import notation
from matchwork.families.row.playing import RowInPlay


class EquationTable(RowInPlay):
    def outcome(self) -> Outcome:
        puzzle, finished, symbols = self.puzzle, self.moves_left == 0, self.symbols
        assert isinstance(puzzle, EquationPuzzle)
        if self.moves_left == puzzle.n:
            return Outcome("playing")
        if unreadable := symbols.count(None):
            if not finished:
                return Outcome("playing")
            key = "play.no_letter" if puzzle.roman else "play.no_digit"
            return Outcome("wrong", Phrase(key, n=unreadable))
        text = "".join(filter(None, symbols))
        shown = notation.pretty(text)
        if not notation.is_normal(text):
            malformed = Phrase("play.malformed", equation=shown)
            return Outcome("wrong", malformed) if finished else Outcome("playing")
        if fault := broken_rule(puzzle, text):
            if truth.is_true(text):  # the check also says which option would allow it
                return Outcome("wrong", check(puzzle, text).phrase)
            return Outcome("wrong" if finished else "playing", fault)
        if finished and puzzle.family.check(puzzle, text):
            return Outcome("won", Phrase("play.won", equation=shown), text)
        return Outcome("shortcut", Phrase("play.shortcut", equation=shown), text)
