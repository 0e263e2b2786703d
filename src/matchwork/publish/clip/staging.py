"""How a clip looks and sounds."""

from dataclasses import dataclass

from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice, require_whole
from matchwork.core.words import LANGUAGES
from matchwork.draw.styles import STYLES

SIZES = {"tall": (1080, 1920), "square": (1080, 1080), "wide": (1920, 1080)}
_LONGEST_COUNTDOWN, _LONGEST_TITLE = 60, 60
_WIDTHS = 160, 2160


@dataclass(frozen=True)
class Staging:
    size: str = "tall"
    width: int | None = None
    countdown: int = 5
    style: str = "dark"
    title: str | None = None
    lang: str = "en"
    silent: bool = False

    def __post_init__(self) -> None:
        require_choice("--size", self.size, SIZES)
        require_choice("--style", self.style, STYLES)
        require_choice("--lang", self.lang, LANGUAGES)
        require_whole("--countdown", self.countdown, 0, _LONGEST_COUNTDOWN)
        if self.width is not None:
            require_whole("--width", self.width, *_WIDTHS)
        if len(self.title or "") > _LONGEST_TITLE:
            raise OptionError("sheet.long_title", most=_LONGEST_TITLE)

    @property
    def pixels(self) -> tuple[int, int]:
        """Both are even, as H.264 needs."""
        width, height = SIZES[self.size]
        scale = (self.width or width) / width
        return 2 * round(width * scale / 2), 2 * round(height * scale / 2)
