"""Printable worksheets with an answer key. All but a PDF needs the standard library alone."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from pathlib import Path

from matchwork.core.errors import OptionError
from matchwork.core.options import require_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Result
from matchwork.core.solving import PuzzleLike, graded_json, result_of, solve
from matchwork.core.used import UsedPuzzles
from matchwork.core.words import Phrase, Words
from matchwork.draw.document import Document
from matchwork.draw.pages import Page
from matchwork.draw.styles import STYLES
from matchwork.publish.supply import Progress, unfit_error
from matchwork.publish.worksheet.choosing import dealt, example_for, new_sheets
from matchwork.publish.worksheet.flow import Flow, dotted
from matchwork.publish.worksheet.key import MOST_LISTED, pour_key
from matchwork.publish.worksheet.request import (
    DEFAULT_COUNT,
    MAX_PUZZLES,
    MAX_SHEETS,
    PAPERS,
    Design,
    Request,
)
from matchwork.publish.worksheet.sheet import Sheet
from matchwork.storage import files
from matchwork.storage.files import FilePath
from matchwork.storage.lessons import Lesson

__all__ = ["DEFAULT_COUNT", "Design", "Request", "Worksheets", "make_worksheets", "save_worksheet"]

_LARGE_PRINT = 1.6
_MOST_ON_ONE_SIDE = 8
_ZOOMS_TO_FIT = (1, 0.92, 0.84, 0.76, 0.68, 0.6)


class Worksheets:
    """Solved puzzles, sheet by sheet, and the documents that show them."""

    def __init__(
        self,
        sheets: Sequence[Sequence[Result]],
        design: Design,
        avoid: Iterable[Puzzle] = (),
        saved_examples: Mapping[int, Puzzle] | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        """`saved_examples` are those that a list gives, by the number of their sheet."""
        for results in sheets or [[]]:
            if not 0 < len(results) <= MAX_PUZZLES:
                raise OptionError("sheet.count", option="count", n=len(results), most=MAX_PUZZLES)
            for result in results:
                result.puzzle.require_one_count()
                if unfit := unfit_error(result):
                    raise unfit
        self.sheets, self._design, self._say = sheets, design, Words(design.lang)
        self._avoid = [*avoid, *(result.puzzle for results in sheets for result in results)]
        self._saved_examples = saved_examples or {}
        self._lesson = lesson

    @staticmethod
    def of_lesson(lesson: Lesson, design: Design) -> "Worksheets":
        """One sheet in the lesson's own order, under its title, idea and example."""
        results = [solve(one.puzzle) for one in lesson.puzzles]
        titled = replace(design, title=design.title or lesson.title(design.lang))
        return Worksheets([results], titled, lesson=lesson)

    @cached_property
    def _examples(self) -> dict[int, Result]:
        """The worked example of each sheet that has one, by the sheet's number."""
        if not self._design.example:
            return {}
        if self._lesson:  # any other example would not show its idea
            own = solve(self._lesson.example) if self._lesson.example else None
            return {1: own} if own and not unfit_error(own) else {}
        used, examples = UsedPuzzles(self._avoid), {}
        for number, puzzle in self._saved_examples.items():
            if used.add(puzzle) and not unfit_error(result := solve(puzzle)):
                examples[number] = result
        for number, results in enumerate(self.sheets, 1):
            if number not in examples and (example := example_for(results, used)):
                examples[number] = example
        return examples

    @cached_property
    def puzzles(self) -> Document:
        """The pages for the class, without the key. Each sheet starts on a new page."""
        say, design, pages = self._say, self._design, list[Page]()
        for number, results in enumerate(self.sheets, 1):
            name = say("sheet.number", number=number) if len(self.sheets) > 1 else ""
            flow = self._poured(results, dotted(design.heading, name), self._examples.get(number))
            pages += flow.finished(say, "sheet.page", name)
        return self._document(pages, design.heading)

    def _poured(self, results: Sequence[Result], title: str, example: Result | None) -> Flow:
        """A short sheet in ordinary print is made smaller, if need be, until it fits one side."""
        design, sheet = self._design, Sheet(results, self._say, self._lesson)
        zooms = _ZOOMS_TO_FIT if len(results) <= _MOST_ON_ONE_SIDE else (1,)
        for zoom in (_LARGE_PRINT,) if design.large else zooms:
            sheet.pour(flow := Flow(PAPERS[design.paper], zoom), title, example)
            if flow.page_count == 1:
                break
        return flow

    @cached_property
    def key(self) -> Document:
        say, design = self._say, self._design
        flow = Flow(PAPERS[design.paper], _LARGE_PRINT if design.large else 1)
        pour_key(flow, self.sheets, design.heading, design.key == "compact", say)
        pages = flow.finished(say, "sheet.key_page")
        return self._document(pages, say("sheet.key_title", title=design.heading))

    @property
    def whole(self) -> Document:
        return self.puzzles._replace(pages=[*self.puzzles.pages, *self.key.pages])

    def pdfs(self, path: FilePath, key_path: FilePath | None) -> dict[FilePath, bytes]:
        documents = {path: self.puzzles, key_path: self.key} if key_path else {path: self.whole}
        return {named: document.pdf() for named, document in documents.items()}

    def pdf_warnings(self) -> list[Phrase]:
        from matchwork.draw import font

        return font.warnings(self._design.heading)

    def as_list(self) -> str:
        """JSON Lines, as `solve --json` prints them, each with its `sheet` and `number`.

        The first line of a sheet also has that sheet's `example`.
        """
        lines = []
        for sheet, results in enumerate(self.sheets, 1):
            for number, result in enumerate(results, 1):
                record = {"sheet": sheet, "number": number, **graded_json(result, MOST_LISTED)}
                if number == 1 and sheet in self._examples:
                    record["example"] = self._examples[sheet].puzzle.to_json()
                lines.append(json.dumps(record) + "\n")
        return "".join(lines)

    def _document(self, pages: Sequence[Page], title: str) -> Document:
        design = self._design
        return Document(pages, PAPERS[design.paper], title, STYLES[design.style], design.lang)


def make_worksheets(request: Request, progress: Progress = lambda done: None) -> Worksheets:
    """`progress` counts up to `sheets * count`. Raises OptionError or Shortfall."""
    return Worksheets(new_sheets(request, progress), request.design, request.avoid)


def save_worksheet(
    results: Iterable[PuzzleLike] | Lesson,
    path: FilePath,
    *,
    title: str | None = None,
    paper: str = "a4",
    lang: str = "en",
    sheets: int = 1,
    key: str = "pictures",
    key_file: FilePath | None = None,
    style: str = "matches",
    large_print: bool = False,
    example: bool = True,
) -> None:
    """Write a PDF of puzzles, such as `generate` returns, from easy to hard; or of a lesson."""
    require_whole("sheets", sheets, 1, 1 if isinstance(results, Lesson) else MAX_SHEETS)
    check_paths({"path": path, "key_file": key_file})
    design = Design(title, paper, lang, key, style, large_print, example)
    if isinstance(results, Lesson):
        made = Worksheets.of_lesson(results, design)
    else:
        made = Worksheets(dealt(map(result_of, results), sheets), design)
    files.save(made.pdfs(path, key_file))


def check_paths(pdfs: Mapping[str, FilePath | None], **others: FilePath | None) -> None:
    """Each by its option's name. Refuses a PDF under another extension, or a file named twice."""
    for path in pdfs.values():
        if path is not None:
            files.extension(path, ("pdf",))
    for (one, first), (other, second) in combinations({**pdfs, **others}.items(), 2):
        if first and second and Path(first).resolve() == Path(second).resolve():
            raise OptionError("sheet.same_file", option=one, other=other)
