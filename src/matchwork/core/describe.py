"""What is said in the same way of every family."""

from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer, Grade, Result
from matchwork.core.task import MAX_STICKS
from matchwork.core.words import Listing, Phrase, Words

_EXAMPLES = 4


def sticks(puzzle: Puzzle) -> int | str:
    """The count as a fact for the catalogue: 2, or "1-2" for a range."""
    return puzzle.n if puzzle.least is None else f"{puzzle.least}-{puzzle.n}"


def count(puzzle: Puzzle) -> Phrase:
    """Such as "moving 2 matches"."""
    return Phrase(f"solve.count_{puzzle.action}", n=sticks(puzzle))


def verdict(result: Result, say: Words, fewest: bool = False) -> list[str]:
    """What the search found, the headline first."""
    found = len(result.answers)
    if not result.complete:
        return [say("solve.cut_short" if found else "solve.cut_short_empty", n=found)]
    if fewest and not found:
        return [say("solve.no_count_works", most=MAX_STICKS)]
    return result.puzzle.family.wording.verdict(result, say)


def level(graded: Grade, say: Words) -> str:
    reasons = say.listing(say(f"grade.{reason}") for reason in graded.reasons)
    return say("grade.level_with_reasons", level=graded.level, reasons=reasons)


def summary(puzzle: Puzzle, level: int | None, say: Words) -> str:
    """Such as "move 1, level 2". A puzzle that asks a question has no task to name."""
    task = [] if puzzle.rules.question else [say(f"solve.short_{puzzle.action}", n=sticks(puzzle))]
    return say.listing([*task, say("grade.level", level=level)] if level else task)


def examples(titles: list[str]) -> Phrase:
    """The first few, and how many more there are."""
    first, more = Listing(titles[:_EXAMPLES]), len(titles) - _EXAMPLES
    return Phrase("solve.and_more" if more > 0 else "solve.just", examples=first, n=more)


def moves(answer: Answer, say: Words) -> str:
    """All the moves in one sentence."""
    sentence = say("draw.then").join(answer.puzzle.family.wording.moves(answer, say))
    return sentence and say("move.sentence", moves=sentence[:1].upper() + sentence[1:])


def picture(subject: Puzzle | Answer, say: Words) -> str:
    """A text alternative."""
    puzzle = subject if isinstance(subject, Puzzle) else subject.puzzle
    family = puzzle.family
    title = family.title(puzzle, say)
    if isinstance(subject, Puzzle):
        return say("draw.puzzle", equation=title, task=family.task(puzzle, say))
    result = family.wording.answer_title(subject, say)
    return say("draw.answer", puzzle=title, equation=result, moves=moves(subject, say))
