"""A figure's rules and answers in words."""

from collections import Counter

from matchwork.core.result import Result
from matchwork.core.words import Listing, Phrase, Words
from matchwork.families.figures.named import star
from matchwork.families.figures.polygons import Size
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle, FigureResult
from matchwork.families.plane.family import PlaneWording


def size_in_words(size: Size) -> Phrase:
    """Such as "side 1.5", or "size 1 by 2"."""
    key = "figure.side" if len(size) == 1 else "figure.sides"
    return Phrase(key, side=f"{size[0]:g}", other=f"{size[-1]:g}")


class FigureWording(PlaneWording[FigurePuzzle, FigureAnswer]):
    def limits(self, result: Result, say: Words) -> list[str]:
        """The rules in short. They ignore the answers, so as not to give one away."""
        assert isinstance(result, FigureResult)
        rules = result.puzzle.rules
        keys = ["figure.one_size" if rules.equal else "figure.any_size"]
        keys += ["figure.may_be_loose" if rules.loose else "figure.none_loose"]
        keys += ["figure.may_cross"] * rules.halves
        keys += [] if result.puzzle.start else ["figure.one_piece"]
        keys += ["figure.squares_too"] * (rules.goal == "rectangles")
        return [say(key, shapes=Phrase(f"figure.many_{rules.goal}")) for key in keys]

    def verdict(self, result: Result, say: Words) -> list[str]:
        is_star = isinstance(result, FigureResult) and result.puzzle.start == star(1)
        return super().verdict(result, say) + [say("figure.try_hexagram")] * is_star

    def standing(self, puzzle: FigurePuzzle, say: Words) -> str:
        return say("figure.already", shapes=puzzle.wanted) if puzzle.already_true else ""

    def answer_title(self, answer: FigureAnswer, say: Words) -> str:
        sizes = Counter(one.size for one in answer.tally.shapes)
        made = answer.puzzle.shapes(sizes.total())
        if all(one.is_unit for one in answer.tally.shapes):
            return made.text(say.lang)
        if len(sizes) == 1:
            return say("figure.all_of_size", shapes=made, size=size_in_words(min(sizes)))
        parts = [
            Phrase("figure.of_size", n=n, size=size_in_words(size)) for size, n in sizes.items()
        ]
        return say("figure.of_sides", shapes=made, parts=Listing(parts))

    def hints(self, answer: FigureAnswer, say: Words, with_names: bool = False) -> list[str]:
        shapes, hints = answer.tally.shapes, super().hints(answer, say, with_names)
        if all(one.is_unit for one in shapes):
            return hints
        key = "figure.hint_small" if shapes[0].size[0] < 1 else "figure.hint_sizes"
        return [say(key, shapes=self.answer_title(answer, say)), *hints]
