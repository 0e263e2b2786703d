"""One puzzle or answer as a picture file."""

from matchwork.core import describe
from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice, require_whole
from matchwork.core.puzzle import Puzzle, as_puzzle
from matchwork.core.result import Answer, Result
from matchwork.core.scene import Scene, stacked
from matchwork.core.solving import distinct
from matchwork.core.words import Words
from matchwork.draw import svg
from matchwork.draw.document import Document
from matchwork.draw.motion import Film, frame_for
from matchwork.draw.pages import PlacedScene
from matchwork.draw.shapes import DARK, LIGHT
from matchwork.draw.styles import Style
from matchwork.storage import files
from matchwork.storage.files import FilePath

FORMATS = ("svg", "png", "pdf", "gif")
BACKGROUNDS = ("light", "dark", "transparent")
_WIDTHS = 50, 8000
_PIXELS_A_UNIT, _WIDEST_DEFAULT = 100, 1600
_WRAP_AT = 30
_NOTEBOOK_PIXELS_A_UNIT, _NOTEBOOK_ANSWERS = 45, 6


def save_picture(
    subject: str | Puzzle | Answer,
    path: FilePath,
    *,
    width: int | None = None,
    background: str = "light",
    animate: bool = False,
    lang: str = "en",
) -> None:
    """Draw a puzzle, or an answer with its moves, as the file's extension asks."""
    content = render(subject, files.extension(path, FORMATS), width, background, animate, lang)
    with files.replacing(path) as stream:
        stream.write(content)


def render(
    subject: str | Puzzle | Answer,
    kind: str,
    width: int | None = None,
    background: str = "light",
    animate: bool = False,
    lang: str = "en",
) -> bytes:
    require_choice("format", kind, FORMATS)
    require_choice("background", background, BACKGROUNDS)
    if animate and (kind not in ("svg", "gif") or not isinstance(subject, Answer)):
        raise OptionError("draw.cannot_animate")
    subject = subject if isinstance(subject, Answer) else as_puzzle(subject, None, {})
    scene, text = _scene(subject), describe.picture(subject, Words(lang))
    if width is None:
        width = min(round(scene.width * _PIXELS_A_UNIT), _WIDEST_DEFAULT)
    require_whole("width", width, *_WIDTHS)
    palette, opaque = DARK if background == "dark" else LIGHT, background != "transparent"
    film = _film(subject) if animate and isinstance(subject, Answer) else None
    if kind == "svg":
        if film:
            return svg.looping(film, width, palette, opaque, text).encode()
        return svg.paint(scene, width, palette, opaque, text).encode()
    if kind == "pdf":
        scale = width / scene.width
        pages = [[PlacedScene(0, 0, scene, scale)]]
        return Document(pages, (width, scene.height * scale), text, Style(palette)).pdf(opaque)
    from matchwork.draw import raster

    if film:
        return raster.looping(film, width, palette, opaque)
    return raster.still(scene, width, palette, opaque, kind)


def notebook_svg(subject: Puzzle | Answer | Result) -> str:
    """For a result, the puzzle with its first answers below it."""
    say, caption = Words(), ""
    if isinstance(subject, Result):
        answers = distinct(subject)[:_NOTEBOOK_ANSWERS]
        scene = stacked([_scene(subject.puzzle), *map(_scene, answers)])
        caption = say.sentences(describe.verdict(subject, say))
        text = f"{describe.picture(subject.puzzle, say)} {caption}"
    else:
        scene, text = _scene(subject), describe.picture(subject, say)
    width = round(scene.width * _NOTEBOOK_PIXELS_A_UNIT)
    return svg.paint(scene, width, LIGHT, True, text, caption=caption)


def _film(answer: Answer) -> Film:
    change = answer.puzzle.family.pictures.transition(answer, _WRAP_AT)
    return Film(change, frame_for(change.before))


def _scene(subject: Puzzle | Answer) -> Scene:
    puzzle = subject.puzzle if isinstance(subject, Answer) else subject
    return puzzle.family.scene(subject, _WRAP_AT)
