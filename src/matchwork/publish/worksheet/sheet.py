"""What a worksheet and its answer key say, and where."""

from collections.abc import Iterator, Sequence

from matchwork.core.result import LEVELS, Result
from matchwork.core.scene import MARGIN, Scene
from matchwork.core.solving import (
    TIME_LIMIT,
    grade,
    solve_fewest,
)
from matchwork.core.words import Words
from matchwork.draw import font
from matchwork.draw.pdf import SOFT_INK, Figure, Item, Rule, Text
from matchwork.publish.worksheet.flow import Block, Flow, joined, paragraph, space

_TITLE, _BODY, _SMALL = 21, 12, 9.5
_PUZZLE_SCALE, _KEY_SCALE, _STRIP_SCALE = 21, 17, 14
"""Points for the side of a digit."""
_WRAP_AT = 40
_ANSWERS_PICTURED = 3


class Sheet:
    def __init__(
        self, results: Sequence[Result], title: str, paper: tuple[float, float], say: Words
    ) -> None:
        self._results = sorted(results, key=lambda result: (_level(result), result.puzzle.n))
        self._title, self._say, self._flow = title, say, Flow(paper)
        puzzles = [result.puzzle for result in self._results]
        self._tasks = {(puzzle.action, puzzle.n) for puzzle in puzzles}
        self._games = {self._game(result): result for result in self._results}

    def pages(self) -> list[list[Item]]:
        flow, say = self._flow, self._say
        self._heading(self._title)
        for block in self._introduction():
            flow.across(block)
        questions = [self._question(rank, result) for rank, result in enumerate(self._results, 1)]
        for first in range(0, len(questions), 2):
            flow.across(*questions[first : first + 2])
        question_pages = len(flow.pages)
        self._heading(say("sheet.key_title", title=self._title))
        flow.across(
            joined([*paragraph(say("sheet.key_legend"), _SMALL, flow.width, SOFT_INK), space(10)])
        )
        for rank, result in enumerate(self._results, 1):
            for block in self._solution(rank, result):
                flow.down(block)
        # Counted apart, as the class gets the puzzles without the key.
        key_pages = range(question_pages, len(flow.pages))
        for key, pages in ("sheet.page", range(question_pages)), ("sheet.key_page", key_pages):
            for number, page in enumerate(pages, 1):
                flow.footer(page, say(key, page=number, pages=len(pages)), _SMALL, SOFT_INK)
        return flow.pages

    def _heading(self, title: str) -> None:
        self._flow.new_page()
        self._flow.across(joined([*paragraph(title, _TITLE, self._flow.width), space(4)]))

    def _introduction(self) -> Iterator[Block]:
        say, width = self._say, self._flow.width
        name, date = (
            self._blank(say("sheet.name"), 0.6 * width),
            self._blank(say("sheet.date"), 0.35 * width),
        )
        yield Block(36, name.at(0, 4) + date.at(0.65 * width, 4))
        first = self._results[0].puzzle
        task = (
            say(f"sheet.task_{first.action}", n=first.n)
            if len(self._tasks) == 1
            else say("sheet.task_mixed")
        )
        yield from paragraph(say("sheet.task", task=task), _BODY, width)
        strip = None
        for (limits, glyphs), result in self._games.items():
            yield space(3)
            yield from paragraph(
                self._game_label(result, "sheet.rules_are") + limits, _SMALL, width, SOFT_INK
            )
            if glyphs and glyphs != strip:
                strip = glyphs
                yield from paragraph(say("sheet.strip"), _SMALL, width, SOFT_INK)
                yield _strip(glyphs, width)
        yield Block(14, [Rule(0, 4, width)])

    def _game(self, result: Result) -> tuple[str, tuple[tuple[str, Scene], ...]]:
        """The limits that a puzzle is set under, and the glyphs that it may use."""
        family = result.puzzle.family
        return self._say.sentences(family.limits(result, self._say)), tuple(
            family.legend(result.puzzle)
        )

    def _game_label(self, result: Result, key: str) -> str:
        """Which of the sheet's sets of rules a puzzle has, if there are several."""
        if len(self._games) == 1:
            return ""
        return self._say(key, number=list(self._games).index(self._game(result)) + 1)

    def _blank(self, label: str, width: float) -> Block:
        start = font.text_width(label, _SMALL) + 5
        return Block(24, [Text(0, 14, label, _SMALL, SOFT_INK), Rule(start, 16, width - start)])

    def _question(self, rank: int, result: Result) -> Block:
        puzzle, say, width = result.puzzle, self._say, self._flow.column_width
        level = _level(result)
        remarks = [
            say("sheet.level", level=level, stars="★" * level + "☆" * (LEVELS[-1] - level)),
            say(f"solve.short_{puzzle.action}", n=puzzle.n) if len(self._tasks) > 1 else "",
            self._game_label(result, "sheet.rules"),
        ]
        number = f"{rank}."
        label = Block(
            16,
            [
                Text(0, _BODY, number, _BODY),
                Text(
                    font.text_width(number, _BODY) + 8,
                    _BODY,
                    "  ·  ".join(filter(None, remarks)),
                    _SMALL - 1,
                    SOFT_INK,
                ),
            ],
        )
        figure = _figure(puzzle.family.scene(puzzle, _WRAP_AT), _PUZZLE_SCALE, width)
        room = space(max(0, _PUZZLE_SCALE * (2 + 2 * MARGIN) - figure.height) / 2)
        return joined(
            [label, room, figure, room, space(4), self._blank(say("sheet.answer"), width), space(6)]
        )

    def _solution(self, rank: int, result: Result) -> Iterator[Block]:
        say, width, puzzle = self._say, self._flow.column_width, result.puzzle
        equations = say.listing(
            puzzle.family.answer_title(answer, say) for answer in result.answers
        )
        lines = paragraph(
            f"{rank}.  {puzzle.family.title(puzzle, say)}  →  {equations}", _BODY - 1, width
        )
        if puzzle.action == "move" and puzzle.n > 1:
            shortcuts = solve_fewest(puzzle, TIME_LIMIT, puzzle.n - 1).answers
            if listed := say.listing(
                puzzle.family.answer_title(answer, say) for answer in shortcuts
            ):
                lines += paragraph(
                    say("sheet.shortcuts", equations=listed), _SMALL, width, SOFT_INK
                )
        figures = [
            _figure(puzzle.family.answer_scene(answer, _WRAP_AT), _KEY_SCALE, width)
            for answer in result.answers[:_ANSWERS_PICTURED]
        ]
        blocks = [*lines, *figures]
        yield from [joined(blocks)] if sum(block.height for block in blocks) < 300 else blocks
        yield space(8)


def _level(result: Result) -> int:
    graded = grade(result)
    return graded.level if graded else LEVELS[-1]


def _strip(glyphs: tuple[tuple[str, Scene], ...], width: float) -> Block:
    """Each glyph, with what it reads as below it."""
    step = min(width / len(glyphs), 2.3 * _STRIP_SCALE)
    scale, items = step / 2.3, list[Item]()
    for rank, (label, scene) in enumerate(glyphs):
        middle = (rank + 0.4) * step
        items.append(Figure(middle - scene.width * scale / 2, 0, scene, scale))
        below = scene.height * scale + 5
        items.append(Text(middle - font.text_width(label, _SMALL) / 2, below, label, _SMALL))
    return Block(below + 4, items)


def _figure(scene: Scene, scale: float, width: float) -> Block:
    """Shrunk if need be, and with its first stick in line with the text."""
    scale = min(scale, width / (scene.width - 2 * MARGIN + 0.2))
    return Block(scene.height * scale, [Figure((0.1 - MARGIN) * scale, 0, scene, scale)])
