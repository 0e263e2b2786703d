"""A figure in play."""

from collections.abc import Iterator
from dataclasses import replace

from matchwork.core.result import Answer
from matchwork.core.table import Lead, Outcome
from matchwork.core.words import Words
from matchwork.families.figures.edges import Edge, Figure
from matchwork.families.figures.puzzle import FigureAnswer, FigurePuzzle
from matchwork.families.figures.symmetry import images, lying_flat
from matchwork.families.plane.sticks import Change
from matchwork.families.plane.table import PlaneTable


class FigureTable(PlaneTable):
    puzzle: FigurePuzzle

    def progress(self, say: Words) -> tuple[str, Figure]:
        """Stray sticks are pointed out only after the last move, as they show what to lift."""
        tally = self.puzzle.tally(self.figure)
        amiss = Figure() if self.moves_left else tally.stray | tally.adrift
        counted = [say(f"figure.{self.puzzle.rules.goal}", n=len(tally.shapes))]
        counted += [say("figure.loose_count", n=len(amiss))] if amiss else []
        return say.listing(counted), amiss

    def in_the_way(self, site: Edge) -> list[Edge]:
        rivals = site.overlapping if self.puzzle.grid.halves else ()
        return [rival for rival in rivals if rival in self.sticks]

    def leads(self, answer: Answer, say: Words, width: float) -> list[Lead]:
        """From nothing, the answer may lie wherever the player has begun it."""
        assert isinstance(answer, FigureAnswer)
        if not self.puzzle.start and self.sticks:
            moved = next(self._laid_over(answer.sticks), answer.sticks)
            answer = replace(answer, text=str(Change.from_to(Figure(), moved)))
        return super().leads(answer, say, width)

    def outcome(self) -> Outcome:
        outcome = super().outcome()
        if self.puzzle.start or not outcome.answer:
            return outcome
        return outcome._replace(answer=str(Change((), lying_flat(self.figure, self.puzzle.grid))))

    def _laid_over(self, wanted: Figure) -> Iterator[Figure]:
        """Each way to turn and shift a figure on the table so that it has the laid sticks."""
        laid, room = self.figure, frozenset(self.puzzle.reach.values())
        x, y, _ = min(laid)
        for image in (wanted, *images(wanted, self.puzzle.grid)):
            for anchor in sorted(image):
                moved = frozenset(edge.shifted(x - anchor.x, y - anchor.y) for edge in image)
                if laid <= moved <= room:
                    yield moved
