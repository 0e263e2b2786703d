"""A count in words."""

from matchwork.core.result import Result
from matchwork.core.wording import Wording
from matchwork.core.words import Phrase, Words
from matchwork.families.figures.counting.puzzle import Count, CountPuzzle
from matchwork.families.figures.wording import size_in_words


def hints(puzzle: CountPuzzle, say: Words) -> tuple[str, str, str]:
    """How to go about it; how many sizes there are; and how many of each."""
    counts = [str(len(some)) for some in puzzle.by_size.values()]
    if not counts:
        none = say("counting.in_all", shapes=puzzle.counted(0))
        return say("counting.hint_method"), say("counting.hint_whole"), none
    return (
        say("counting.hint_method"),
        say("counting.hint_sizes", n=len(counts), first=puzzle.counted(int(counts[0]))),
        say("counting.hint_sum", sum=" + ".join(counts)),
    )


def judged(puzzle: CountPuzzle, number: int) -> Phrase | None:
    """What is wrong with this number, if anything."""
    if number == (total := len(puzzle.shapes)):
        return None
    return Phrase("counting.too_few" if number < total else "counting.too_many", n=number)


class CountWording(Wording[CountPuzzle, Count]):
    def written(self, subject: CountPuzzle | Count) -> str | None:
        return subject.text if isinstance(subject, Count) else None

    def answer_title(self, answer: Count, say: Words) -> str:
        counts, in_all = answer.sizes.values(), answer.puzzle.counted(answer.total).text(say.lang)
        return f"{' + '.join(map(str, counts))} = {in_all}" if len(counts) > 1 else in_all

    def limits(self, result: Result, say: Words) -> list[str]:
        puzzle = result.puzzle
        assert isinstance(puzzle, CountPuzzle)
        squares = [say("figure.squares_too")] * (puzzle.rules.shape == "rectangles")
        return [say("figure.any_size", shapes=puzzle.many), *squares]

    def verdict(self, result: Result, say: Words) -> list[str]:
        puzzle = result.puzzle
        assert isinstance(puzzle, CountPuzzle)
        in_all = say("counting.in_all", shapes=puzzle.counted(len(puzzle.shapes)))
        return [in_all] + [
            say("counting.of_size", shapes=puzzle.counted(len(some)), size=size_in_words(size))
            for size, some in puzzle.by_size.items()
        ]

    def hints(self, answer: Count, say: Words, with_names: bool = False) -> list[str]:
        return list(hints(answer.puzzle, say))
