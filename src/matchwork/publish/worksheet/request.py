"""What a teacher asks for. A refusal names the field at fault in its fact `option`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from matchwork.core.errors import OptionError
from matchwork.core.options import require_choice, require_whole
from matchwork.core.order import Seed
from matchwork.core.puzzle import Puzzle
from matchwork.core.task import Count
from matchwork.core.words import LANGUAGES, Words
from matchwork.storage.files import one_line

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
KEYS = ("pictures", "compact")
SHEET_STYLES = ("matches", "lines")
DEFAULT_COUNT, MAX_PUZZLES, MAX_SHEETS, MAX_IN_ALL, MAX_TITLE = 20, 500, 100, 2000, 200


@dataclass(frozen=True)
class Design:
    """How the sheets look."""

    title: str | None = None
    paper: str = "a4"
    lang: str = "en"
    key: str = "pictures"
    style: str = "matches"
    large: bool = False
    example: bool = True

    def __post_init__(self) -> None:
        require_choice("paper", self.paper, PAPERS)
        require_choice("lang", self.lang, LANGUAGES)
        require_choice("key", self.key, KEYS)
        require_choice("style", self.style, SHEET_STYLES)
        if len(self.heading) > MAX_TITLE:
            raise OptionError("sheet.long_title", option="title", most=MAX_TITLE)

    @property
    def heading(self) -> str:
        return one_line(self.title or "") or Words(self.lang)("sheet.title")


@dataclass(frozen=True)
class Request:
    """New puzzles for `sheets` sheets of `count` each."""

    count: int = DEFAULT_COUNT
    sheets: int = 1
    level: Count | None = None
    tasks: Mapping[str, Count] = field(default_factory=dict)
    """Such as {"moves": "1-2", "add": 1}. All are mixed. With none, the generator chooses."""
    mix: Sequence[str] = ()
    """Names of families, or goals. With none, the goal in `options` decides."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those of `generate`, each for the families that have it. `negatives` is off by default."""
    seed: Seed = None
    avoid: Sequence[Puzzle] = ()
    design: Design = field(default_factory=Design)

    def __post_init__(self) -> None:
        require_whole("sheets", self.sheets, 1, MAX_SHEETS)
        require_whole("count", self.count, 1, min(MAX_PUZZLES, MAX_IN_ALL // self.sheets))
