"""The part of the protocol that is the same for every row of symbols."""

from math import inf
from typing import TYPE_CHECKING, TypeVar

from matchwork.core.family import Family, Illustration, R
from matchwork.core.moves import Move
from matchwork.core.scene import Run, Scene, Transition
from matchwork.core.words import Phrase, Words
from matchwork.families.row import characters, describe, exam, layout
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import lay, replay, unchanged
from matchwork.families.row.glyphs import SHAPES, USUAL
from matchwork.families.row.notation import pretty
from matchwork.families.row.puzzle import MOST_SYMBOLS_SHOWN, RowAnswer, RowPuzzle
from matchwork.families.row.route import route
from matchwork.families.row.rules import RowRules

if TYPE_CHECKING:
    from matchwork.core.table import Table

P = TypeVar("P", bound=RowPuzzle)
A = TypeVar("A", bound=RowAnswer)


class RowFamily(Family[P, A, R]):
    written = True

    places = staticmethod(exam.places)
    spell = staticmethod(exam.spell)

    def moves(self, answer: A) -> tuple[Move, ...]:
        moves = route(answer.puzzle, answer.text, *answer.puzzle.cost)
        if moves is None:
            raise ValueError(f"{answer} is no answer to {answer.puzzle}")
        return moves

    def title(self, puzzle: P, say: Words) -> str:
        notes = [*self.title_notes(puzzle, say), *[say("move.turned")] * puzzle.rules.turn]
        text = pretty(puzzle.text)
        return say("move.noted", text=text, notes=say.listing(notes)) if notes else text

    def title_notes(self, puzzle: P, say: Words) -> list[str]:
        """What a list must show beside the symbols, to tell the puzzle from others."""
        return []

    @staticmethod
    def turned_first(puzzle: RowPuzzle, task: str, say: Words) -> str:
        return say.sentences([say("move.hint_turn"), task]) if puzzle.rules.turn else task

    def answer_title(self, answer: A, say: Words) -> str:
        return pretty(answer.text)

    def move_words(self, answer: A, say: Words) -> list[str]:
        turn = [say("move.turn")] if answer.puzzle.rules.turn else []
        return turn + [describe.move(answer, move, say) for move in answer.moves]

    def hints(self, answer: A, say: Words) -> list[str]:
        steps = (
            hint for move in answer.moves for hint in describe.hints(answer, move, say) if hint
        )
        return [say("move.hint_turn"), *steps] if answer.puzzle.rules.turn else list(steps)

    def scene(self, puzzle: P, width: float = inf) -> Scene:
        return layout.board_scene(lay(puzzle.text, puzzle.rules), puzzle.alphabet, width)

    def answer_scene(self, answer: A, width: float = inf, in_play: bool = False) -> Scene:
        return layout.answer_scene(answer, width, in_play)

    def transition(self, answer: A, width: float = inf) -> Transition:
        return layout.transition(answer, width)

    def characters(self, subject: P | A, columns: int, unicode: bool) -> list[list[Run]]:
        if isinstance(subject, RowAnswer):
            puzzle, cells = subject.puzzle, replay(subject.puzzle.board, subject.moves).cells
        else:
            puzzle, cells = subject, unchanged(lay(subject.text, subject.rules))
        if len(cells) > MOST_SYMBOLS_SHOWN:
            return []
        return characters.paint(cells, puzzle.alphabet, columns, unicode)

    def legend(self, puzzle: P) -> list[tuple[str, Scene]]:
        return [
            (pretty(symbol), layout.board_scene((slots,), puzzle.alphabet))
            for symbol, slots in puzzle.alphabet.glyphs
            if puzzle.rules.allows_sign(symbol)
        ]

    def illustrate(self, choice: str) -> Illustration | None:
        if choice not in SHAPES:
            return None
        digit, slots = SHAPES[choice]
        alphabet = Alphabet(RowRules(), ())
        ways = (
            (Phrase("solve.shape_usual", digit=digit), USUAL[digit]),
            (Phrase(f"solve.shape_{choice}"), slots),
        )
        return Illustration(
            Phrase("page.which_shape", digit=digit),
            [(words, layout.board_scene((cell,), alphabet)) for words, cell in ways],
        )

    def table(self, puzzle: P) -> "Table":
        from matchwork.families.row.playing import RowInPlay  # solving needs none of it

        return RowInPlay.set_up(puzzle)
