"""Results as lines for a terminal."""

from collections.abc import Iterator

from matchwork.core import describe
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Advice, Answer, Result
from matchwork.core.scene import MARKS, Run
from matchwork.core.solving import grade, puzzle_of
from matchwork.frontends.cli.console import CUT_SHORT, FOUND, NONE_FOUND, Terminal, Text
from matchwork.frontends.cli.options import flags_for

_STYLES = {"resting": "yellow", "lifted": "dim red", "placed": "bold green"}
_MOST_DRAWN = 20


def status(result: Result) -> int:
    return CUT_SHORT if not result.complete else FOUND if result.answers else NONE_FOUND


def styled(lines: list[list[Run]]) -> list[Text]:
    """A drawing, after an empty line."""
    rows: list[Text] = [
        [(marks, _STYLES.get(role or "", "")) for marks, role in row] for row in lines
    ]
    return ["", *rows] if rows else []


def drawing(subject: Puzzle | Answer, screen: Terminal) -> list[Text]:
    family = puzzle_of(subject).family
    return styled(family.pictures.characters(subject, screen.width - 1, screen.unicode))


def puzzle_lines(puzzle: Puzzle, screen: Terminal) -> Iterator[Text]:
    family, say = puzzle.family, screen.say
    yield [(family.title(puzzle, say), "bold"), ("   " + family.task(puzzle, say), "")]
    if lines := drawing(puzzle, screen):
        yield from (*lines, "")


def result_lines(
    result: Result, screen: Terminal, limit: int | None, fewest: bool
) -> Iterator[Text]:
    say, outcome = screen.say, status(result)
    yield from puzzle_lines(result.puzzle, screen)
    style = {FOUND: "bold green", NONE_FOUND: "bold red"}.get(outcome, "bold yellow")
    yield from ([(line, style)] for line in describe.verdict(result, say, fewest))
    if outcome == CUT_SHORT:
        yield say("cli.less_memory" if result.out_of_memory else "cli.more_time")
    if graded := grade(result):
        yield describe.level(graded, say)
    shown = result.answers[:limit]
    if shown and drawing(shown[0], screen):
        yield [(say("cli.legend", **MARKS), "dim")]
    for rank, answer in enumerate(shown, start=1):
        if rank == result.distinct + 1:
            yield from ("", [(say("solve.repeats"), "dim")])
        yield from _answer_lines(rank, answer, screen, rank <= min(result.distinct, _MOST_DRAWN))
    if hidden := len(result.answers) - len(shown):
        yield from ("", say("cli.not_shown", n=hidden))


def advice_lines(puzzle: Puzzle, found: Result, advice: Advice, screen: Terminal) -> Iterator[Text]:
    lang = screen.say.lang
    if found.answers and advice.alternatives and not advice.alternatives[0].pictured:
        yield ""
    for sentence, result, pictured in advice.alternatives:
        flags = " ".join(flags_for(puzzle, result.puzzle))
        yield from [""] * pictured
        yield [(f"  {sentence.text(lang)}", ""), (f"   ({flags})" if flags else "", "dim")]
        yield from drawing(result.answers[0], screen) if pictured and result.answers else ()
    yield from (f"  {remark.text(lang)}" for remark in advice.remarks)


def _answer_lines(rank: int, answer: Answer, screen: Terminal, drawn: bool) -> Iterator[Text]:
    family, say = answer.puzzle.family, screen.say
    yield from ("", [(f"{rank}. ", ""), (family.wording.answer_title(answer, say), "bold")])
    yield from (f"   {move}" for move in family.wording.moves(answer, say, with_names=True))
    if drawn:
        yield from drawing(answer, screen)
