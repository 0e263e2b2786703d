"""Results as lines for a terminal."""

from collections.abc import Iterator, Sequence

from matchwork.draw import terminal
from matchwork.families.equations import describe
from matchwork.families.equations.grading import grade
from matchwork.families.equations.puzzle import Puzzle
from matchwork.families.equations.solver import Advice, Answer, Result
from matchwork.families.row.board import Column, replay
from matchwork.frontends.cli.console import CUT_SHORT, FOUND, NONE_FOUND, Screen, Text

_STYLES = {"resting": "yellow", "lifted": "dim red", "placed": "bold green", None: ""}
_MOST_SYMBOLS_DRAWN = 60
_MOST_ANSWERS_DRAWN = 20


def status(result: Result) -> int:
    return CUT_SHORT if not result.complete else FOUND if result.answers else NONE_FOUND


def drawing(columns: Sequence[Column], roman: bool, screen: Screen) -> list[Text]:
    if len(columns) > _MOST_SYMBOLS_DRAWN:
        return []
    lines = terminal.paint(columns, roman, screen.width - 1, screen.unicode)
    return ["", *([(marks, _STYLES[role]) for marks, role in line] for line in lines), ""]


def puzzle_lines(puzzle: Puzzle, screen: Screen) -> Iterator[Text]:
    yield [(puzzle.text, "bold"), ("   " + describe.task(puzzle, screen.say), "")]
    yield from drawing([Column(cell, cell) for cell in puzzle.board], puzzle.roman, screen)


def grade_lines(result: Result, screen: Screen) -> Iterator[Text]:
    if difficulty := describe.difficulty(result, screen.say):
        yield difficulty
    if graded := grade(result):
        yield describe.level(graded, screen.say)


def result_lines(result: Result, screen: Screen, limit: int | None, fewest: bool) -> Iterator[Text]:
    say, outcome = screen.say, status(result)
    yield from puzzle_lines(result.puzzle, screen)
    if result.already_true:
        yield [(say("solve.already_true"), "bold")]
    verdict = describe.verdict(result, say, fewest)
    yield [(verdict, {FOUND: "bold green", NONE_FOUND: "bold red"}.get(outcome, "bold yellow"))]
    if outcome == CUT_SHORT:
        yield say("cli.more_time")
    yield from grade_lines(result, screen)
    shown = result.answers[:limit]
    if shown and len(result.puzzle.text) < _MOST_SYMBOLS_DRAWN:
        yield [(say("cli.legend", **terminal.MARKS), "dim")]
    for rank, answer in enumerate(shown, start=1):
        yield from _answer_lines(rank, answer, screen)
    if hidden := len(result.answers) - len(shown):
        yield from ("", say("cli.not_shown", n=hidden))


def advice_lines(puzzle: Puzzle, advice: Advice, screen: Screen) -> Iterator[Text]:
    for alternative in advice.alternatives:
        flags = " ".join(_flags(puzzle, alternative.result.puzzle))
        sentence = describe.alternative(puzzle, alternative, screen.say)
        yield [(f"  {sentence}", ""), (f"   ({flags})" if flags else "", "dim")]
    if remark := describe.advice_remark(advice, screen.say):
        yield f"  {remark}"


def _answer_lines(rank: int, answer: Answer, screen: Screen) -> Iterator[Text]:
    puzzle = answer.puzzle
    yield from ("", [(f"{rank}. ", ""), (answer.equation, "bold")])
    yield from (f"   {describe.move(answer, move, screen.say)}" for move in answer.moves)
    if rank <= _MOST_ANSWERS_DRAWN:
        yield from drawing(replay(puzzle.board, answer.moves).columns, puzzle.roman, screen)[:-1]


def _flags(asked: Puzzle, other: Puzzle) -> Iterator[str]:
    """What to add to the command to see the other puzzle's answers."""
    if (other.action, other.n) != (asked.action, asked.n):
        yield f"-n {other.n}" if other.action == "move" else f"--{other.action} {other.n}"
    yield from (f"--shape {name}" for name in other.rules.shapes if name not in asked.rules.shapes)
    if other.rules.name != asked.rules.name:
        yield f"--rules {other.rules.name}"
    if other.rules.leading_zeros != asked.rules.leading_zeros:
        yield "--leading-zeros"
