"""What a list's line turned out to be."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from matchwork.core.errors import MatchworkError
from matchwork.core.puzzle import Puzzle
from matchwork.core.words import Phrase, Words

Tag = tuple[str, str]
"""What a comment names, such as "title", and in which language."""

_EXCERPT = 80


class Line(NamedTuple):
    """A puzzle, an error, or only a note. A line that holds several puzzles gives several."""

    number: int
    text: str
    puzzle: Puzzle | None = None
    error: MatchworkError | None = None
    note: Phrase | None = None
    """What was passed over or taken for granted here."""
    has_count: bool = False
    """Whether the line or the options say how many sticks the puzzle takes."""
    states: Literal["text", "task", "rules", "all"] = "text"
    """How much of the puzzle the line itself gives. With "all", no option has a say."""
    fields: Mapping[str, object] = {}
    """Those of a line of JSON that are no lists, such as `mine`."""
    tags: Mapping[Tag, str] = {}
    """What comments since the last puzzle have named, such as a title."""

    @property
    def example(self) -> Puzzle | None:
        """A saved worksheet's worked example. Other programs may have other uses for the field."""
        if isinstance(fields := self.fields.get("example"), dict):
            with suppress(MatchworkError):
                return Puzzle.from_json(fields)
        return None

    @property
    def shown(self) -> list[Puzzle]:
        """All that a class has seen of this line: its puzzle and its worked example."""
        return [puzzle for puzzle in (self.puzzle, self.example) if puzzle]

    def remark(self, say: Words) -> str:
        """The error or the note, in words; "" if there is neither."""
        if self.error:
            return say("file.bad_line", line=self.number, message=self.error.message(say.lang))
        return self.note.text(say.lang) if self.note else ""


def note(key: str, number: int, text: str) -> Phrase:
    return Phrase(key, line=number, text=" ".join(text.split())[:_EXCERPT])
