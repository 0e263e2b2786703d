"""The answer key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from matchwork.core.result import Answer, Result
from matchwork.core.scene import Scene, Stick
from matchwork.core.solving import TIME_LIMIT, check, distinct, solve_fewest
from matchwork.core.words import Words
from matchwork.draw.pages import Box, Text
from matchwork.publish.worksheet import flow
from matchwork.publish.worksheet.flow import BODY, SMALL, TITLE, Flow, PageBlock, joined, paragraph

MOST_LISTED = 12
_MOST_LETTERS_LISTED = 240
_MOST_PICTURED = 3
_SCALE, _DRAWING_SCALE, _SMALLEST_BESIDE = 14, 25, 9.5
"""Points for the length of a stick."""
_TALLEST = 90
_ALONE = 1.5
"""How much taller a picture may be that has no other beside it."""
_CLEARANCE = 8
_BECOMES, _ARROW = "⇨", 24


def pour_key(
    page: Flow, sheets: Sequence[Sequence[Result]], title: str, compact: bool, say: Words
) -> None:
    page.across(paragraph(say("sheet.key_title", title=title), TITLE, page.width))
    results_in_all = (result for results in sheets for result in results)
    pictured = any(r.puzzle.n and not (compact and _written(r)) for r in results_in_all)
    legend = [say("sheet.key_any"), *([say("sheet.key_marks")] if pictured else [])]
    page.across(paragraph(say.sentences(legend), SMALL, page.width, soft=True))
    page.across(flow.space(10))
    width = page.column_width - _CLEARANCE
    for number, results in enumerate(sheets, 1):
        name = say("sheet.number", number=number) if len(sheets) > 1 else ""
        for rank, result in enumerate(results, 1):
            heading = [paragraph(name, BODY + 3, width)] if rank == 1 else []
            rule = PageBlock(2, [Box(0, 0, width)])
            blocks = [*heading, rule, *_solution(rank, result, compact, width, say)]
            whole = joined(blocks)
            for block in [whole] if whole.height < page.height / 2 else blocks:
                page.down(block)
            page.down(flow.space(2 if compact else 4))
        page.down(flow.space(10))


def _solution(
    rank: int, result: Result, compact: bool, width: float, say: Words
) -> Iterator[PageBlock]:
    puzzle, family = result.puzzle, result.puzzle.family
    written = _written(result)
    most = _MOST_PICTURED if not compact else 0 if written else 1
    pictured = distinct(result)[:most]
    line = family.task(puzzle, say)
    if is_text := family.wording.written(puzzle):
        line = f"{family.title(puzzle, say)} → {_listed(written, say)}"
    elif written:
        line = f"{line} → {family.wording.answer_title(result.answers[0], say)}"
    yield paragraph(f"{rank}. {line}", BODY - 1, width)
    if written and (shortcuts := _shortcuts(result)):
        line = say("sheet.shortcuts", equations=_listed(shortcuts, say))
        yield paragraph(line, SMALL, width, soft=True)
    for answer in pictured:
        yield before_and_after(answer, _SCALE if is_text else _DRAWING_SCALE, width, _TALLEST)
    if not written and (more := result.distinct - len(pictured)):
        yield paragraph(say("sheet.more_answers", n=more), SMALL, width, soft=True)


def _written(result: Result) -> list[str]:
    """The answers as a child would write them; none if they have to be drawn."""
    return list(filter(None, map(result.puzzle.family.wording.written, result.answers)))


def _listed(answers: list[str], say: Words) -> str:
    titles = answers[:MOST_LISTED]
    titles = titles[: max(1, _MOST_LETTERS_LISTED // len(titles[0]))]
    more = len(answers) - len(titles)
    return say("solve.and_more" if more else "solve.just", examples=say.listing(titles), n=more)


def _shortcuts(result: Result) -> list[str]:
    """What a child may write that is right in all but the number of moves."""
    puzzle = result.puzzle
    if puzzle.action != "move" or puzzle.n < 2:
        return []
    found = solve_fewest(puzzle, TIME_LIMIT, puzzle.n - 1)
    is_short = found.answers and check(puzzle, found.answers[0].text).reason == "moves"
    return _written(found) if is_short else []


def before_and_after(answer: Answer, scale: float, width: float, tallest: float) -> PageBlock:
    """Two pictures, since in one a V and the X that it becomes would lie on top of each other."""
    change = answer.puzzle.family.pictures.transition(answer, flow.WRAP_AT)
    before = _marked(change.before, [source for source, _ in change.journeys])
    after = _marked(change.after, [target for _, target in change.journeys])
    if not before.sticks or not (change.journeys or before.turned):  # nothing to compare
        return flow.picture(after, min(scale, _ALONE * tallest / after.height), width)
    larger = flow.enlargement(before)
    scale = min(scale * larger, tallest / max(before.height, after.height))
    beside = min(scale, (width - _ARROW) / (before.width + after.width))
    if beside < min(scale, _SMALLEST_BESIDE * larger):
        scale = min(scale, (width - _ARROW) / max(before.width, after.width))
        first, second = (flow.picture(scene, scale, width) for scene in (before, after))
        sign = Text(0, second.height / 2 + 4, _BECOMES, BODY)
        return joined([first, PageBlock(second.height, [sign, *second.at(_ARROW, 0)])])
    first, second = (flow.picture(scene, beside, width) for scene in (before, after))
    arrow = PageBlock(0, [Text(_ARROW / 2, 4, _BECOMES, BODY, anchor="middle")])
    return flow.beside(first, flow.beside(arrow, second, _ARROW), before.width * beside)


def _marked(scene: Scene, moved: Sequence[Stick | None]) -> Scene:
    still = [stick for stick in scene.sticks if stick not in moved]
    marked = (stick._replace(role="placed") for stick in moved if stick)
    return flow.trimmed(replace(scene, sticks=(*still, *marked)))
