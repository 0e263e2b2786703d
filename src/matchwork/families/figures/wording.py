"""A figure's rules and answers in words."""

from collections import Counter

from matchwork.core.result import Result
from matchwork.core.words import Listing, Phrase, Words
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, FigureResult
from matchwork.families.plane.family import PlaneWording


class FigureWording(PlaneWording[FigurePuzzle, FigureAnswer]):
    def limits(self, result: Result, say: Words) -> list[str]:
        """They depend on the rules alone, or they would give the answer away."""
        assert isinstance(result, FigureResult)
        rules = result.puzzle.rules
        keys = ["figure.one_size" if rules.equal else "figure.any_size"]
        keys += ["figure.may_be_loose" if rules.loose else "figure.none_loose"]
        return [say(key, shapes=Phrase(f"figure.many_{rules.goal}")) for key in keys]

    def standing(self, puzzle: FigurePuzzle, say: Words) -> str:
        return say("figure.already", shapes=puzzle.wanted) if puzzle.already_true else ""

    def answer_title(self, answer: FigureAnswer, say: Words) -> str:
        sizes = Counter(one.size for one in answer.tally.shapes)
        made = answer.puzzle.shapes(sizes.total())
        if set(sizes) <= {1}:
            return made.text(say.lang)
        if len(sizes) == 1:
            return say("figure.all_of_side", shapes=made, side=min(sizes))
        parts = [Phrase("figure.of_side", n=count, side=size) for size, count in sizes.items()]
        return say("figure.of_sides", shapes=made, parts=Listing(parts))

    def hints(self, answer: FigureAnswer, say: Words, with_names: bool = False) -> list[str]:
        sizes = [say("figure.hint_sizes", shapes=self.answer_title(answer, say))]
        has_larger = any(one.size > 1 for one in answer.tally.shapes)
        return sizes * has_larger + super().hints(answer, say, with_names)
