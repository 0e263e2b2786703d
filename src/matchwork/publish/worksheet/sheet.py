"""What one sheet says, and where."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matchwork.core.result import LEVELS, Result
from matchwork.core.scene import Scene, Shape
from matchwork.core.solving import easiest_first
from matchwork.core.words import Words
from matchwork.draw.pages import Box, Item, PlacedScene, Text, text_width
from matchwork.publish.worksheet import flow
from matchwork.publish.worksheet.choosing import level_of
from matchwork.publish.worksheet.flow import BODY, SMALL, TITLE, Flow, PageBlock, joined, paragraph
from matchwork.publish.worksheet.key import before_and_after
from matchwork.publish.worksheet.rules import rule_lines

_SCALE, _DRAWING_SCALE, _EXAMPLE_SCALE, _STRIP_SCALE = 21, 26, 17, 13
"""Points for the length of a stick."""
_TALLEST, _TALLEST_EXAMPLE = 230, 80
_PADDING, _GAP = 8, 6
_MOST_STRETCH = 26


class _Card(NamedTuple):
    """A puzzle in its frame. It stretches, which leaves more room to write."""

    top: PageBlock
    bottom: PageBlock

    @property
    def height(self) -> float:
        return self.top.height + self.bottom.height + _GAP

    def framed(self, width: float, height: float) -> PageBlock:
        bottom = self.bottom.at(_PADDING, height - _GAP - self.bottom.height)
        return PageBlock(
            height, [Box(0, 0, width, height - _GAP), *self.top.at(_PADDING, 0), *bottom]
        )


class Sheet:
    def __init__(self, page: Flow, results: Sequence[Result], say: Words) -> None:
        self._page, self._results, self._say = page, results, say
        tasks = {result.puzzle.family.task(result.puzzle, say) for result in results}
        self._common_task = tasks.pop() if len(tasks) == 1 else ""

    def pour(self, title: str, example: Result | None) -> None:
        page = self._page
        for block in self._introduction(title):
            page.across(block)
        if example:
            page.across(self._example(example))
        cards = [self._card(rank, result) for rank, result in enumerate(self._results, 1)]
        rows = [cards[at : at + page.columns] for at in range(0, len(cards), page.columns)]
        heights = [max(card.height for card in row) for row in rows]
        while rows:
            if heights[0] > page.room:
                page.new_page()
            fitting = 1
            while fitting < len(rows) and sum(heights[: fitting + 1]) <= page.room:
                fitting += 1
            stretch = min(_MOST_STRETCH, max(0, page.room - sum(heights[:fitting])) / fitting)
            for row, height in zip(rows[:fitting], heights, strict=False):
                page.across(*(card.framed(page.column_width, height + stretch) for card in row))
            del rows[:fitting], heights[:fitting]

    def _introduction(self, title: str) -> Iterator[PageBlock]:
        say, width = self._say, self._page.width
        yield paragraph(title, TITLE, width)
        name, date = _blank(say("sheet.name"), 0.6 * width), _blank(say("sheet.date"), 0.35 * width)
        yield PageBlock(32, name.at(0, 6) + date.at(0.65 * width, 6))
        kinds = {bool(one.puzzle.family.wording.written(one.answers[0])) for one in self._results}
        how = "either" if len(kinds) > 1 else "write" if True in kinds else "draw"
        task = [self._common_task or say("sheet.task_mixed"), say(f"sheet.how_{how}")]
        yield paragraph(say.sentences(task), BODY, width)
        for line in rule_lines(self._results, say):
            yield paragraph(line, SMALL, width)
        legends = (result.puzzle.family.pictures.legend(result.puzzle) for result in self._results)
        if glyphs := list(dict.fromkeys(glyph for legend in legends for glyph in legend)):
            yield joined([paragraph(say("sheet.strip"), SMALL, width), _strip(glyphs, width)])
        yield flow.space(_GAP)

    def _example(self, result: Result) -> PageBlock:
        say, family, width = self._say, result.puzzle.family, self._page.width - 2 * _PADDING
        answer, task = easiest_first(result)[0], family.task(result.puzzle, say)
        words = [say("sheet.example", task=task if task != self._common_task else "").strip()]
        if written := family.wording.written(answer):
            title = family.title(result.puzzle, say)
            words.append(say("sheet.example_becomes", puzzle=title, answer=written))
        if answer.moves:
            words.append(say(f"sheet.example_{result.puzzle.action}", n=len(answer.moves)))
        blocks = [
            flow.space(4),
            paragraph(say.sentences(words), SMALL + 1, width),
            before_and_after(answer, _EXAMPLE_SCALE, width, _TALLEST_EXAMPLE),
        ]
        card = _Card(joined(blocks), flow.space(0))
        return card.framed(self._page.width, card.height)

    def _card(self, rank: int, result: Result) -> _Card:
        say, width = self._say, self._page.column_width - 2 * _PADDING
        puzzle, family, level = result.puzzle, result.puzzle.family, level_of(result)
        stars = say("sheet.level", level=level, stars="★" * level + "☆" * (LEVELS[-1] - level))
        label: list[Item] = [
            Text(0, 15, f"{rank}.", BODY),
            Text(width, 14, stars, SMALL - 1, True, "end"),
        ]
        task = "" if self._common_task else family.task(puzzle, say)
        top = [PageBlock(19 if task else 14, label), paragraph(task, SMALL + 1, width)]
        scene = family.scene(puzzle, flow.WRAP_AT)
        if family.wording.written(result.answers[0]):
            scene = flow.trimmed(scene)
            scale = min(_SCALE * flow.enlargement(scene), _TALLEST / scene.height)
            figure = flow.picture(scene, scale, width)
            room = flow.space(max(0, _SCALE * flow.DIGIT_HEIGHT - figure.height) / 2)
            indent = max(0, width - scene.width * scale) / 2
            figure = PageBlock(figure.height, figure.at(indent, 0))
            return _Card(joined([*top, room, figure, room]), _blank(say("sheet.answer"), width))
        drawing = _beside_dots(scene, family.pictures.places(puzzle), width)
        return _Card(joined([*top, drawing]), flow.space(0))


def _beside_dots(scene: Scene, places: Scene, width: float) -> PageBlock:
    """The puzzle, and to draw on, a dot at each point where a stick of an answer could end."""
    ends = (stick.point(end) for stick in places.sticks for end in (-0.5, 0.5))
    points = sorted({(round(x, 2), round(y, 2)) for x, y in ends})
    dots = tuple(Shape(((x, y), (x, y + 0.01)), "ghost", 0.1) for x, y in points)
    grid = Scene(places.width, places.height, (), backdrop=dots)
    scale = min(_DRAWING_SCALE, width / (scene.width + grid.width), _TALLEST / grid.height)
    left, right = (flow.picture(one, scale, width) for one in (scene, grid))
    spare = (width - (scene.width + grid.width) * scale) / 3
    figure = left.at(spare, (right.height - left.height) / 2)
    return PageBlock(right.height, figure + right.at(2 * spare + scene.width * scale, 0))


def _blank(label: str, width: float) -> PageBlock:
    start = text_width(label, SMALL) + 3
    return PageBlock(22, [Text(0, 14, label, SMALL, soft=True), Box(start, 15, width - start)])


def _strip(glyphs: Sequence[tuple[str, Scene]], width: float) -> PageBlock:
    """Each glyph, with what it reads as below it."""
    step = min(width / len(glyphs), 2.4 * _STRIP_SCALE)
    scale, items = min(_STRIP_SCALE, step / 1.8), list[Item]()
    below = max(scene.height for _, scene in glyphs) * scale + 6
    for rank, (label, scene) in enumerate(glyphs):
        middle = (rank + 0.4) * step
        items.append(PlacedScene(middle - scene.width * scale / 2, 0, scene, scale))
        items.append(Text(middle, below, label, SMALL, anchor="middle"))
    return PageBlock(below + 3, items)
