"""What a clip tells, from a puzzle's answers and its family's advice."""

from typing import NamedTuple

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Alternative, Answer, Result
from matchwork.core.solving import TIME_LIMIT, PuzzleLike, nth_answer, result_of, solve
from matchwork.core.words import Words
from matchwork.storage.lessons import Lesson

_MOST_PUZZLES = 50


class Reveal(NamedTuple):
    """One answer as it is played out, with the words above it."""

    answer: Answer
    caption: str
    """Once the sticks have moved."""
    note: str = ""
    """In small type above the caption."""
    lead_in: str = ""
    """Before they move. Without it, they move under the question."""


class Story(NamedTuple):
    puzzle: Puzzle
    question: str
    reveals: tuple[Reveal, ...]
    refusal: str = ""
    """For a trap: that it cannot be done. It follows the countdown."""
    label: str = ""
    """Its place in a lesson."""


def lesson_stories(lesson: Lesson, say: Words, seconds: float = TIME_LIMIT) -> list[Story]:
    """`seconds` is for each search."""
    count, stories = len(lesson.puzzles), []
    if count > _MOST_PUZZLES:
        raise OptionError("clip.long_lesson", n=count, most=_MOST_PUZZLES)
    for number, exercise in enumerate(lesson.puzzles, 1):
        result = solve(exercise, time_limit=seconds)
        if not result.complete and not result.answers:
            raise OptionError("sheet.unfit_slow", equation=result.puzzle.text)
        label = say("clip.place", title=lesson.title(say.lang), number=number, count=count)
        stories.append(story_of(result, say)._replace(label=label))
    return stories


def story_of(subject: PuzzleLike, say: Words, rank: int | None = None) -> Story:
    """An answer, or one chosen by `rank`, is shown alone. A trap may have nothing to reveal."""
    if isinstance(subject, Answer):
        subject, rank = Result(subject.puzzle, (subject,), complete=False), 1
    result = result_of(subject)
    puzzle = result.puzzle
    question = puzzle.family.task(puzzle, say)
    if rank is not None and result.answers:
        return Story(puzzle, question, (_plain(result, nth_answer(result, rank), say),))
    if rank is not None or not (result.complete or result.answers):
        return Story(puzzle, question, ())
    others = [one for one in puzzle.family.advise(result).alternatives if one.result.answers]
    if not result.answers:
        return Story(puzzle, question, _trick(puzzle, others, say), say("clip.impossible"))
    rungs = _ladder(others)
    # A ladder must begin with an answer to the question as it was put.
    if len(rungs) > 1 and puzzle.family.task(rungs[0].result.puzzle, say) == question:
        reveals = (
            Reveal(one.result.answers[0], one.sentence.text(say.lang), lead_in=lead_in)
            for one in rungs
            for lead_in in ["" if one is rungs[0] else say("clip.better")]
        )
        return Story(puzzle, question, tuple(reveals))
    return Story(puzzle, question, (_plain(result, result.answers[0], say),))


def _plain(result: Result, answer: Answer, say: Words) -> Reveal:
    puzzle, wording = result.puzzle, result.puzzle.family.wording
    if result.complete and not answer.moves and not puzzle.family.scene(puzzle).turned:
        # Nothing happens to the sticks, so words must give the answer.
        return Reveal(answer, describe.verdict(result, say)[0])
    several = result.complete and result.distinct > 1
    note = say("clip.one_of", n=result.distinct) if several else ""
    return Reveal(answer, wording.written(answer) or puzzle.family.task(puzzle, say), note)


def _ladder(others: list[Alternative]) -> list[Alternative]:
    """The pictured alternatives that each do better than the one before."""
    rungs: list[Alternative] = []
    for one in (one for one in others if one.pictured):
        if not rungs or one.result.answers[0].beats(rungs[-1].result.answers[0]):
            rungs.append(one)
    return rungs


def _trick(asked: Puzzle, others: list[Alternative], say: Words) -> tuple[Reveal, ...]:
    """For a puzzle with no answer: the solvable alternative that changes the question least."""

    def changes(one: Alternative) -> tuple[bool, bool]:
        puzzle, task = one.result.puzzle, asked.family.task
        return task(puzzle, say) != task(asked, say), puzzle.task != asked.task

    if not others:
        return ()
    trick = min(others, key=changes)
    other = trick.result.puzzle
    if any(changes(trick)):
        lead_in = say("clip.instead", task=other.family.task(other, say))
    else:
        lead_in = say("clip.trick", condition=other.rules.condition(asked.rules))
    return (Reveal(trick.result.answers[0], trick.sentence.text(say.lang), lead_in=lead_in),)
