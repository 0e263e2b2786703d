"""Largest and smallest numbers as a `Family`."""

from matchwork.core import describe
from matchwork.core.moves import Move
from matchwork.core.words import Phrase, Words
from matchwork.families.numbers import checking, grading, solving, wording
from matchwork.families.numbers.exam import NumberExam
from matchwork.families.numbers.making import NumberMaking
from matchwork.families.numbers.notation import parse_number
from matchwork.families.numbers.puzzle import NumberAnswer, NumberPuzzle, read
from matchwork.families.row.family import RowFamily
from matchwork.families.row.wording import turned_first


class Numbers(RowFamily[NumberPuzzle, NumberAnswer]):
    name = "numbers"
    may_waste_sticks = True

    read = staticmethod(read)
    solve = staticmethod(solving.solve)
    check = staticmethod(checking.check)
    advise = staticmethod(wording.ladder)
    wording = wording.NumberWording()

    table = staticmethod(checking.NumberTable.set_up)
    grade = staticmethod(grading.grade)
    making = NumberMaking
    exam = NumberExam

    def title(self, puzzle: NumberPuzzle, say: Words, *notes: str) -> str:
        goal = say(f"number.{puzzle.rules.goal}")
        if not puzzle.as_set:
            return say("number.title_empty", n=describe.sticks(puzzle), goal=goal)
        return super().title(puzzle, say, goal)

    def task(self, puzzle: NumberPuzzle, say: Words) -> str:
        goal = Phrase(f"number.{puzzle.rules.goal}")
        if not puzzle.n:
            return say("number.task_turn", goal=goal)
        if not puzzle.as_set:
            return say("number.task_empty", n=describe.sticks(puzzle), goal=goal)
        count = puzzle.n if puzzle.action == "move" else describe.sticks(puzzle)
        return turned_first(puzzle, say(f"number.task_{puzzle.action}", n=count, goal=goal), say)

    def answer(self, puzzle: NumberPuzzle, text: str) -> NumberAnswer:
        return NumberAnswer(parse_number(text, signed=True), puzzle)

    def moves(self, answer: NumberAnswer) -> tuple[Move, ...]:
        moves = solving.route(answer.puzzle, answer.text, answer.puzzle.costs)
        if moves is None:
            raise ValueError(f"{answer} cannot be made from {answer.puzzle}")
        return moves


FAMILY = Numbers()
