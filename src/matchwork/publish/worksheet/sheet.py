"""What one sheet says, and where."""

from collections.abc import Iterator, Sequence

from matchwork.core.result import Result
from matchwork.core.scene import Scene
from matchwork.core.solving import easiest_first
from matchwork.core.words import Words
from matchwork.draw.pages import Box, Item, PlacedScene, Text
from matchwork.publish.worksheet import flow
from matchwork.publish.worksheet.cards import GAP, PADDING, Card, card_for
from matchwork.publish.worksheet.flow import BODY, SMALL, TITLE, Flow, PageBlock, joined, paragraph
from matchwork.publish.worksheet.key import before_and_after
from matchwork.publish.worksheet.paging import pour_cards
from matchwork.publish.worksheet.rules import rule_lines
from matchwork.storage.lessons import Lesson

_EXAMPLE_SCALE, _STRIP_SCALE = 26, 11
"""Points for the length of a stick."""
_TALLEST_EXAMPLE, _TALLEST_EXAMPLE_OF_A_LESSON = 62, 84
_BLANKS = {"name": 0.38, "class": 0.19, "date": 0.24, "score": 0.19}
"""Each with its share of the line."""


class Sheet:
    def __init__(self, results: Sequence[Result], say: Words, lesson: Lesson | None) -> None:
        """With a lesson, the results are those of its puzzles."""
        self._results, self._say, self._lesson = results, say, lesson
        tasks = {result.puzzle.family.task(result.puzzle, say) for result in results}
        self._common_task = tasks.pop() if len(tasks) == 1 else ""

    def pour(self, page: Flow, title: str, example: Result | None) -> None:
        for block in self._introduction(title, page.width):
            page.across(block)
        if example:
            page.across(self._example(example, page))
        pour_cards(page, list(self._cards(page.column_width)))

    def _introduction(self, title: str, width: float) -> Iterator[PageBlock]:
        say = self._say
        yield paragraph(title, TITLE, width)
        yield _blanks(say, width)
        if self._lesson and (idea := self._lesson.idea(say.lang)):
            yield joined([paragraph(idea, BODY + 2, width), flow.space(3)])
        kinds = {bool(one.puzzle.family.wording.written(one.answers[0])) for one in self._results}
        how = "either" if len(kinds) > 1 else "write" if True in kinds else "draw"
        task = [self._common_task or say("sheet.task_mixed"), say(f"sheet.how_{how}")]
        yield paragraph(say.sentences(task), BODY, width)
        yield paragraph(say.sentences(list(rule_lines(self._results, say))), SMALL, width)
        legends = (result.puzzle.family.pictures.legend(result.puzzle) for result in self._results)
        if glyphs := list(dict.fromkeys(glyph for legend in legends for glyph in legend)):
            label = paragraph(say("sheet.strip"), SMALL, 0.27 * width)
            yield flow.beside(label, _strip(glyphs, 0.72 * width), 0.28 * width)
        yield flow.space(GAP)

    def _example(self, result: Result, page: Flow) -> PageBlock:
        say, puzzle, family = self._say, result.puzzle, result.puzzle.family
        answer, task = easiest_first(result)[0], family.task(puzzle, say)
        before, after = map(family.wording.written, (puzzle, answer))
        task = "" if before and task == self._common_task else task
        words = [say("sheet.example", task=task).strip()]
        if before and after:
            words.append(say("sheet.example_becomes", puzzle=before, answer=after))
        elif after:
            title = family.wording.answer_title(answer, say)
            words.append(say("sheet.example_answer", answer=title))
        if answer.moves:
            words.append(say(f"sheet.example_{puzzle.action}", n=len(answer.moves)))
        width, share = page.width - 2 * PADDING, 0.38 if page.columns > 1 else 1
        tallest = _TALLEST_EXAMPLE_OF_A_LESSON if self._lesson else _TALLEST_EXAMPLE
        text = paragraph(say.sentences(words), SMALL + 1, share * width - PADDING)
        picture = before_and_after(answer, _EXAMPLE_SCALE, (1 - share or 1) * width, tallest)
        both = flow.beside(text, picture, share * width) if share < 1 else joined([text, picture])
        height = both.height + PADDING
        frame = Box(0, 0, page.width, height)
        return PageBlock(height + GAP, [frame, *both.at(PADDING, PADDING / 2)])

    def _cards(self, width: float) -> Iterator[Card]:
        say = self._say
        for at, result in enumerate(self._results):
            caption = self._lesson.puzzles[at].caption(say.lang) if self._lesson else ""
            task = "" if self._common_task else result.puzzle.family.task(result.puzzle, say)
            words = say.sentences(list(filter(None, [caption, task])))
            yield card_for(at + 1, result, words, width, say)


def _blanks(say: Words, width: float) -> PageBlock:
    items, left = list[Item](), 0.0
    for name, share in _BLANKS.items():
        items += flow.blank(say(f"sheet.{name}"), share * width - GAP).at(left, 4)
        left += share * width
    return PageBlock(27, items)


def _strip(glyphs: Sequence[tuple[str, Scene]], width: float) -> PageBlock:
    """Each glyph, with what it reads as below it."""
    step = min(width / len(glyphs), 2.4 * _STRIP_SCALE)
    scale, items = min(_STRIP_SCALE, step / 1.8), list[Item]()
    below = max(scene.height for _, scene in glyphs) * scale + 6
    for rank, (label, scene) in enumerate(glyphs):
        middle = (rank + 0.5) * step
        items.append(PlacedScene(middle - scene.width * scale / 2, 0, scene, scale))
        items.append(Text(middle, below, label, SMALL, anchor="middle"))
    return PageBlock(below + 1, items)
