"""What is the same for every family whose puzzle is a row of symbols."""

from math import inf
from typing import TypeVar

from matchwork.core.editor import Editor, Illustration
from matchwork.core.family import Family
from matchwork.core.pictures import Pictures
from matchwork.core.scene import Run, Scene
from matchwork.core.task import Task
from matchwork.core.words import Phrase, Words
from matchwork.families.row import characters, layout
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import lay, replay, unchanged
from matchwork.families.row.glyphs import SHAPES, USUAL
from matchwork.families.row.notation import pretty
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN, RowAnswer, RowPuzzle
from matchwork.families.row.rules import RowRules

P = TypeVar("P", bound=RowPuzzle)
A = TypeVar("A", bound=RowAnswer)


class RowPictures(Pictures[P, A]):
    transition = staticmethod(layout.transition)

    def characters(self, subject: P | A, columns: int, unicode: bool) -> list[list[Run]]:
        if isinstance(subject, RowAnswer):
            puzzle, cells = subject.puzzle, replay(subject.puzzle.board, subject.moves).cells
        else:
            puzzle, cells = subject, unchanged(lay(subject.as_set, subject.rules))
        if not 0 < len(cells) <= MOST_SYMBOLS_SHOWN:
            return []
        return characters.paint(cells, puzzle.alphabet, columns, unicode)

    def legend(self, puzzle: P) -> list[tuple[str, Scene]]:
        return [
            (pretty(symbol), layout.board_scene((slots,), puzzle.alphabet))
            for symbol, slots in puzzle.alphabet.glyphs
            if puzzle.rules.allows_sign(symbol)
        ]


class RowEditor(Editor):
    reads_pictures = True

    @staticmethod
    def illustrate(choice: str) -> Illustration | None:
        if choice not in SHAPES:
            return None
        digit, slots = SHAPES[choice]
        alphabet = Alphabet(RowRules(), ())
        ways = (
            (Phrase("solve.shape_usual", digit=digit), USUAL[digit]),
            (Phrase(f"row.shapes_is_{choice}"), slots),
        )
        return Illustration(
            Phrase("page.which_shape", digit=digit),
            [(words, layout.board_scene((cell,), alphabet)) for words, cell in ways],
        )


class RowFamily(Family[P, A]):
    pictures: RowPictures[P, A] = RowPictures()
    editor: type[RowEditor] = RowEditor

    def scene(self, subject: P | A, width: float = inf) -> Scene:
        if isinstance(subject, RowAnswer):
            return layout.answer_scene(subject, width)
        return layout.board_scene(lay(subject.as_set, subject.rules), subject.alphabet, width)

    def title(self, puzzle: P, say: Words, *notes: str) -> str:
        """`notes` are what a list must show beside the symbols, to tell the puzzle from others."""
        text, notes = pretty(puzzle.text), (*notes, *[say("move.turned")] * puzzle.rules.turn)
        return say("move.noted", text=text, notes=say.listing(notes)) if notes else text

    def least_level(self, task: Task) -> int:
        return min(max(task.n, 1), 3)
