"""A reply without its LaTeX and Markdown, and which parts of it they set apart."""

import re
import unicodedata
from typing import NamedTuple

Span = tuple[int, int]

_COMMANDS = {
    "times": "×",
    "div": "÷",
    "cdot": "·",
    "ast": "*",
    "sqrt": "√",
    "neq": "≠",
    "ne": "≠",
    "lor": " or ",
    "vee": " or ",
    **dict.fromkeys(("to", "rightarrow", "Rightarrow", "longrightarrow", "implies"), "→"),
    **dict.fromkeys(("quad", "qquad"), " "),
}
_REWRITES = [
    (re.compile(pattern, re.DOTALL), replacement)
    for pattern, replacement in (
        (r"\A.*</think(?:ing)?>", ""),
        # What \b and \t become when a reply was put into JSON without escaping them.
        ("\x08(?=oxed)", r"\\b"),
        ("\t(?=imes|ext)", r"\\t"),
        (r"(?<!\\)\\{2,}+(?=[a-z]{2})", r"\\"),
        (r"\\(?:begin|end|color|textcolor)\{\w*\*?\}", ""),
        (r"\\[dt]?frac\{(\w+)\}\{(\w+)\}", r"\1/\2"),
        (r"\\\\", "\n"),
        (r"\\[,;:! ]|[~\t\r]|&", " "),
        (r"\\(?=[-+*=])", ""),
        ("[−–—‐‑]", "-"),
        # A dash that begins a line, or stands between words and a sum, is no minus.
        (r"(?m)^( *)[-*] ", r"\1• "),
        (r"(?<=[a-z]{2})(?<![ivxlc]{2}) - ", " : "),
    )
]
_MARK = re.compile(
    r"(?P<box>\\(?:boxed|fbox) *\{|<answer>|<\|begin_of_box\|>)|(?P<open>\{|\\[(\[])"
    r"|(?P<close>\}|\\[)\]]|</answer>|<\|end_of_box\|>)|(?P<toggle>\*\*+|__|\$+|`+)"
    r"|\\(?P<command>[A-Za-z]+)"
)


class Plain(NamedTuple):
    text: str
    boxes: list[Span]
    stressed: list[Span]
    """In bold, or as a formula or code."""


def plain(reply: str) -> Plain:
    source = unicodedata.normalize("NFKC", reply)
    for pattern, replacement in _REWRITES:
        source = pattern.sub(replacement, source)
    parts, length, read = list[str](), 0, 0
    boxes, stressed = list[Span](), list[Span]()
    opened: list[tuple[int, list[Span]]] = []
    toggled: dict[str, int] = {}
    for mark in _MARK.finditer(source):
        parts.append(source[read : mark.start()] + _COMMANDS.get(mark["command"], ""))
        length, read = length + len(parts[-1]), mark.end()
        if mark["box"] or mark["open"]:
            opened.append((length, boxes if mark["box"] else [] if mark[0] == "{" else stressed))
        elif mark["close"] and opened:
            start, spans = opened.pop()
            spans.append((start, length))
        elif mark["toggle"] in toggled:
            stressed.append((toggled.pop(mark["toggle"]), length))
        elif mark["toggle"]:
            toggled[mark["toggle"]] = length
    return Plain("".join(parts) + source[read:], boxes, stressed)
