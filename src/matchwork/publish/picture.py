"""A puzzle, an answer or a result as a picture file."""

from dataclasses import replace

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice, require_whole
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Answer, Result
from matchwork.core.scene import Scene, stacked
from matchwork.core.solving import PuzzleLike, distinct, nth_answer, puzzle_of
from matchwork.core.words import Words
from matchwork.draw import svg
from matchwork.draw.document import Document
from matchwork.draw.motion import Film, frame_for
from matchwork.draw.pages import PlacedScene
from matchwork.draw.styles import STYLES, Style
from matchwork.storage import files
from matchwork.storage.files import FilePath

FORMATS = ("svg", "png", "pdf", "gif")
BACKGROUNDS = ("light", "dark", "transparent")
_WIDTHS = 50, 8000
_PIXELS_A_UNIT, _WIDEST_DEFAULT = 100, 1600
_WRAP_AT = 30
_NOTEBOOK_PIXELS_A_UNIT, _NARROWEST_CAPTION = 45, 8
_MOST_ANSWERS = 6

Drawable = Puzzle | Answer | Result


def save_picture(
    subject: PuzzleLike,
    path: FilePath,
    *,
    width: int | None = None,
    background: str | None = None,
    animate: bool = False,
    lang: str = "en",
    style: str = "matches",
) -> None:
    """Draw a puzzle, an answer with its moves, or a result, as the file's extension asks."""
    kind = files.extension(path, FORMATS)
    files.save({path: render(subject, kind, width, background, animate, lang, style)})


def render(
    subject: PuzzleLike,
    kind: str,
    width: int | None = None,
    background: str | None = None,
    animate: bool = False,
    lang: str = "en",
    style: str = "matches",
) -> bytes:
    look = checked_style(kind, width, background, animate, style)
    opaque = background != "transparent"
    drawn = subject if isinstance(subject, Answer | Result) else puzzle_of(subject)
    if animate and isinstance(drawn, Result):
        drawn = nth_answer(drawn, 1)
    film = _film(drawn) if animate else None
    scene, text = _scene(drawn), _text(drawn, Words(lang))
    if width is None:
        width = min(round(scene.width * _PIXELS_A_UNIT), _WIDEST_DEFAULT)
    if kind == "svg":
        if film:
            return svg.looping(film, width, look, opaque, text).encode()
        return svg.paint(scene, width, look, opaque, text).encode()
    if kind == "pdf":
        scale = width / scene.width
        pages = [[PlacedScene(0, 0, scene, scale)]]
        return Document(pages, (width, scene.height * scale), text, look).pdf(opaque)
    from matchwork.draw import raster

    if film:
        return raster.looping(film, width, look, opaque)
    return raster.still(scene, width, look, opaque, kind)


def checked_style(
    kind: str, width: int | None, background: str | None, animate: bool, style: str
) -> Style:
    """The style that these options ask for. Raises OptionError if they do not go together."""
    require_choice("format", kind, FORMATS)
    require_choice("style", style, STYLES)
    if width is not None:
        require_whole("width", width, *_WIDTHS)
    if background is not None:
        require_choice("background", background, BACKGROUNDS)
    if animate and kind not in ("svg", "gif"):
        raise OptionError("draw.cannot_animate")
    chosen = STYLES["dark" if (style, background) == ("matches", "dark") else style]
    if background == ("light" if chosen.is_dark else "dark"):
        raise OptionError("draw.other_background", style=style, background=background)
    return chosen


def notebook_svg(subject: Drawable) -> str:
    """A result has its verdict as a caption."""
    say, scene, caption = Words(), _scene(subject), list[str]()
    if isinstance(subject, Result):
        caption = describe.verdict(subject, say)
        scene = replace(scene, width=max(scene.width, _NARROWEST_CAPTION))
    width = round(scene.width * _NOTEBOOK_PIXELS_A_UNIT)
    return svg.paint(scene, width, STYLES["matches"], True, _text(subject, say), caption)


def _film(subject: Drawable) -> Film:
    if not isinstance(subject, Answer):
        raise OptionError("draw.cannot_animate")
    change = subject.puzzle.family.pictures.transition(subject, _WRAP_AT)
    return Film(change, frame_for(change.before))


def _scene(subject: Drawable) -> Scene:
    """For a result, the puzzle with its first answers below it."""
    if isinstance(subject, Result):
        return stacked([_scene(subject.puzzle), *map(_scene, distinct(subject)[:_MOST_ANSWERS])])
    return puzzle_of(subject).family.scene(subject, _WRAP_AT)


def _text(subject: Drawable, say: Words) -> str:
    if isinstance(subject, Result):
        return say.sentences([_text(subject.puzzle, say), *describe.verdict(subject, say)])
    return describe.picture(subject, say)
