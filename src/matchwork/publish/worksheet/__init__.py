"""Printable worksheets with an answer key."""

from collections.abc import Iterable

from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice
from matchwork.core.result import Result
from matchwork.core.words import LANGUAGES, Words
from matchwork.storage import files
from matchwork.storage.files import FilePath

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
DEFAULT_COUNT, MAX_PUZZLES, MAX_TITLE = 20, 500, 200


def save_worksheet(
    results: Iterable[Result],
    path: FilePath,
    *,
    title: str | None = None,
    paper: str = "a4",
    lang: str = "en",
) -> None:
    """Write a PDF of solved puzzles, such as `generate` returns, from easy to hard."""
    files.extension(path, ("pdf",))
    content = render(results, title, paper, lang)
    with files.replacing(path) as stream:
        stream.write(content)


def render(results: Iterable[Result], title: str | None, paper: str, lang: str) -> bytes:
    from matchwork.draw import pdf
    from matchwork.publish.worksheet.sheet import Sheet

    require_choice("paper", paper, PAPERS)
    require_choice("lang", lang, LANGUAGES)
    say, results = Words(lang), list(results)
    title = " ".join((title or "").split()) or say("sheet.title")
    if len(title) > MAX_TITLE:
        raise OptionError("sheet.long_title", most=MAX_TITLE)
    if not 0 < len(results) <= MAX_PUZZLES:
        raise OptionError("sheet.count", n=len(results), most=MAX_PUZZLES)
    for result in results:
        if unfit := objection(result):
            raise unfit
    pages = Sheet(results, title, PAPERS[paper], say).pages()
    return pdf.paint(pages, PAPERS[paper], title.encode(errors="replace").decode())


def objection(result: Result) -> OptionError | None:
    """Why a class cannot be set this puzzle, with a key that has every answer."""
    if result.complete and result.answers and not result.already_true:
        return None
    cause = "true" if result.already_true else "unsolvable" if result.complete else "slow"
    return OptionError(f"sheet.unfit_{cause}", equation=result.puzzle.text)
