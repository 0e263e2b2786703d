"""Writing to a terminal or a pipe, whatever its encoding."""

import errno
import io
import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, TextIO

from matchwork.core import registry
from matchwork.core.errors import MatchworkError, NotationError
from matchwork.core.words import Listing, Words, printable

if TYPE_CHECKING:
    import rich.console

    from matchwork.storage.lists import Line

Span = tuple[str, str]
"""Text and its Rich style. Never markup, so that users' text stays text."""
Text = str | list[Span]

FOUND, NONE_FOUND, BAD_INPUT, CUT_SHORT, FAILED = range(5)
"""Exit statuses."""

_KEYBOARD_SIGNS = str.maketrans("−×÷", "-*/")
_SPELLED_OUT = {"−": "-", "×": "*", "÷": "/", "≠": "!=", "π": "pi"}
"""For a console that lacks them."""
_EXCERPT = 30


class Terminal(NamedTuple):
    """What is needed to prepare output, here or in another process."""

    say: Words
    width: int
    unicode: bool


class _Stream:
    def __init__(self, file: TextIO) -> None:
        if isinstance(file, io.TextIOWrapper):
            file.reconfigure(errors="backslashreplace")
        self.file = file
        self.is_terminal = file.isatty()
        self._stand_ins = {
            ord(sign): spelled
            for sign, spelled in _SPELLED_OUT.items()
            if not sign.encode(file.encoding or "utf-8", "ignore")
        }

    @cached_property
    def rich(self) -> "rich.console.Console":
        from rich.console import Console

        return Console(file=self.file, soft_wrap=True, highlight=False)

    def write(self, lines: Iterable[Text]) -> None:
        try:
            self._write(lines)
        except OSError as error:
            if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
                raise BrokenPipeError from error
            raise

    def _write(self, lines: Iterable[Text]) -> None:
        for line in lines:
            spans = [(text.translate(self._stand_ins), style) for text, style in _spans(line)]
            if self.is_terminal:
                from rich.text import Text as Styled

                runs = groupby(spans, key=lambda span: span[1])
                self.rich.print(
                    Styled.assemble(*(("".join(t for t, _ in run), style) for style, run in runs))
                )
            else:
                self.file.write("".join(text for text, _ in spans) + "\n")
        self.file.flush()


class Console:
    def __init__(self, lang: str) -> None:
        self._out, self._err = _Stream(sys.stdout), _Stream(sys.stderr)
        encoding = (sys.stdout.encoding or "ascii").lower()
        unprintable = lang == "zh" and not "无解".encode(encoding, "ignore")
        self.lang = lang
        """As asked for. `say` may differ, if the console cannot show it."""
        self.say = Words("en" if unprintable else lang)
        # Only UTF consoles get line-drawing characters: in GBK they are twice as wide.
        self.screen = Terminal(self.say, shutil.get_terminal_size().columns, "utf" in encoding)
        if unprintable:
            self.note(self.say("cli.no_chinese", encoding=encoding))

    def print(self, *lines: Text) -> None:
        """Write results, with keyboard signs. What quotes the user goes to `print_verbatim`."""
        self._out.write([(keyboard_signs(text), style) for text, style in _spans(x)] for x in lines)

    def print_verbatim(self, *lines: Text) -> None:
        self._out.write(lines)

    def json(self, fields: object) -> None:
        self.print_verbatim(json.dumps(fields))

    def note(self, *lines: Text) -> None:
        """Write a message to standard error, verbatim."""
        self._err.write(lines)

    def complain(
        self, error: MatchworkError, as_json: bool = False, line: int | None = None
    ) -> None:
        message = error.message(self.say.lang)
        if "column" in error.facts and "line" in error.facts:
            line = None  # a drawing names its own line, which need not be its first
        if as_json:
            self.json(error.to_json(self.say.lang) | ({"line": line} if line else {}))
        if line:
            message = self.say("file.bad_line", line=line, message=message)
        self.note([(message, "red")], *_pointer(error))
        if isinstance(error, NotationError) and error.goals:
            flags = [f"--{g}" + " N" * bool(registry.goal(g).counted_by) for g in error.goals]
            self.note(self.say("cli.add_goal", flags=Listing(flags, "cli.or")))

    def remark(self, line: "Line", as_json: bool = False) -> None:
        """Give the error or the note that a line of a list has, if any."""
        if line.error:
            self.complain(line.error, as_json, line.number)
        elif line.note:
            self.note(line.remark(self.say))

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Callable[[int], None]]:
        """A bar on standard error, if that is a terminal. Call the result with the amount done."""
        if not self._err.is_terminal:
            yield lambda done: None
            return
        from rich.progress import Progress

        with Progress(console=self._err.rich, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            plain = self._out
            # Rich must write the lines that share the bar's terminal, to keep them above it.
            self._out = self._err if plain.is_terminal else plain
            try:
                yield lambda done: bar.update(task, completed=done)
            finally:
                self._out = plain


def keyboard_signs(text: str) -> str:
    """The text with - * and /, so that an equation can be copied back or searched for."""
    return text.translate(_KEYBOARD_SIGNS)


def _spans(line: Text) -> list[Span]:
    return [(line, "")] if isinstance(line, str) else line


def table(rows: list[list[str]]) -> list[str]:
    """Columns lined up, Chinese characters being twice as wide."""
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) + 3 for column in zip(*rows, strict=True)]
    return ["".join(map(set_cell_size, row, widths)).rstrip() for row in rows]


def _pointer(error: MatchworkError) -> list[str]:
    """The text around the fault, and a caret under it."""
    if not isinstance(error, NotationError) or error.position is None or error.offer:
        return []
    from rich.cells import cell_len

    def shown(text: str) -> str:
        encoding = sys.stderr.encoding or "ascii"
        return printable(text).encode(encoding, "backslashreplace").decode(encoding)

    before = shown(error.text[max(0, error.position - _EXCERPT) : error.position])
    after = shown(error.text[error.position : error.position + _EXCERPT])
    return [f"  {before}{after}", f"  {' ' * cell_len(before)}^"]
