"""Text as people type it, to the normal form: no spaces, ASCII signs, capital Roman letters."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from matchwork.core.errors import NotationError
from matchwork.families.row.glyphs import is_sign

MAX_LENGTH = 2000

_SIDES = (f"-?{numeral}(?:[-+*/]{numeral})*" for numeral in ("[0-9]+", "[IVXLC]+"))
is_normal = re.compile("|".join(f"{side}(?:={side})+" for side in _SIDES)).fullmatch
"""Whether a text is an equation in normal form."""
_LEADING_ZERO = re.compile("(?<![0-9])0[0-9]")

_SPELLINGS = {
    "+": "+➕",
    "-": "-‐‑‒–—―−➖─⁃˗",
    "*": "*×✕✖⨯╳∗·⋅∙•・",
    "/": "/÷:∶∕⁄➗",
    "=": "=🟰═",
    "X": "хХ",  # Cyrillic
    "I": "іІ",  # Cyrillic
}
_SYMBOLS = {typed: symbol for symbol, spellings in _SPELLINGS.items() for typed in spellings}
_QUOTES = "\"'`“”‘’「」«»"
_CLOSERS = _QUOTES + "?#.。,;"
# Emoji selectors and the frame of a keycap, which leave the symbol before them what it is.
_DECORATIONS = "\ufe0e\ufe0f\u20e3"
_REFUSALS = {
    "input.bracket": "()[]{}【】〔〕",
    "input.relation": "≠≈<>≤≥≡~",
    "input.power": "^√",
}


class Token(NamedTuple):
    symbol: str
    position: int
    after_space: bool


def parse(typed: str) -> str:
    """The normal form of an equation. Raises NotationError rather than guess."""
    if len(typed) <= MAX_LENGTH and is_normal(typed):
        return typed
    require_short(typed)
    tokens = _with_x_as_times(typed, tokens_of(typed))
    _check_order(typed, tokens)
    text = "".join(token.symbol for token in tokens)
    require_short(text)  # one typed character, such as Ⅷ, can be several symbols
    return text


def has_leading_zero(text: str) -> bool:
    return "0" in text and _LEADING_ZERO.search(text) is not None


def require_short(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise NotationError("input.too_long", length=len(text), most=MAX_LENGTH)


def legible_part(typed: str) -> str:
    """The symbols of text that is still being typed; "" if one of them cannot be laid."""
    try:
        tokens = _with_x_as_times(typed, tokens_of(typed[:MAX_LENGTH]))
    except NotationError:
        return ""
    return "".join(token.symbol for token in tokens)


def parse_signs(typed: str) -> str:
    """A list of signs, such as `+ − ×`, in ASCII. Unknown characters stay, to be refused."""
    symbols = (_symbol(character) or character for character in typed if character not in " ,")
    return "".join(symbols).replace("X", "*")


def pretty(text: str) -> str:
    """An equation or a list of signs as a school book prints it; `parse` reads it back."""
    return text.translate(str.maketrans("-*/", "−×÷"))


def plain(character: str) -> str:
    """A full-width or small form as its ordinary character. Superscripts stay what they are."""
    if unicodedata.decomposition(character).startswith(("<wide>", "<small>", "<narrow>")):
        return unicodedata.normalize("NFKC", character)
    return character


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character in _DECORATIONS


def _symbol(character: str) -> str | None:
    character = plain(character)
    if character.isdecimal():
        return str(int(character))
    if "Ⅰ" <= character <= "ⅿ":
        character = unicodedata.normalize("NFKC", character)
    if set(character) <= set("IVXLCivxlc"):
        return character.upper()
    return _SYMBOLS.get(character)


def tokens_of(typed: str) -> list[Token]:
    visible = [(at, c) for at, c in enumerate(typed) if not is_invisible(c)]
    while visible and (visible[-1][1].isspace() or plain(visible[-1][1]) in _CLOSERS):
        visible.pop()
    tokens: list[Token] = []
    after_space = False
    previous = ""
    for position, character in visible:
        if tokens and character in "\r\n":
            raise NotationError("input.line_break", typed, position)
        if character.isspace() or (not tokens and plain(character) in _QUOTES):
            after_space, previous = True, ""
            continue
        symbols = _symbol(character)
        if symbols is None:
            raise NotationError(_refusal(typed, position), typed, position)
        if symbols == previous == "=":  # a programmer's ==
            previous = ""
            continue
        for symbol in symbols:
            tokens.append(Token(symbol, position, after_space))
            after_space = False
        previous = symbols
    return tokens


def _refusal(typed: str, position: int) -> str:
    character, following = plain(typed[position]), typed[position + 1 : position + 2]
    if character in ".,。" and following.isdecimal():
        return "input.decimal"
    if unicodedata.decomposition(character).startswith(("<super>", "<sub>")):
        return "input.superscript"
    if character + following == "!=":
        return "input.relation"
    if character in "DMⅮⅯⅾⅿ" and not any(c.isdecimal() for c in typed):
        return "input.large_roman"
    return next((code for code, kind in _REFUSALS.items() if character in kind), "input.character")


def _with_x_as_times(typed: str, tokens: list[Token]) -> list[Token]:
    """Among digits an X means times, and no other letter may stand."""
    letters = [token for token in tokens if token.symbol.isalpha()]
    if not any(token.symbol.isdigit() for token in tokens):
        small_l = [token for token in letters if typed[token.position] == "l"]
        if small_l and any(typed[token.position].isupper() for token in letters):
            raise NotationError("input.small_l", typed, small_l[0].position)
        return tokens
    padded = ["", *(token.symbol for token in tokens), ""]
    for token, before, after in zip(tokens, padded, padded[2:], strict=False):
        times = token.symbol == "X" and (before.isdigit() or after.isdigit())
        if token.symbol.isalpha() and (not times or "Ⅰ" <= typed[token.position] <= "ⅿ"):
            raise NotationError("input.mixed", typed, token.position)
    return [token._replace(symbol="*") if token.symbol == "X" else token for token in tokens]


def _check_order(typed: str, tokens: list[Token]) -> None:
    if not tokens:
        raise NotationError("input.empty")
    # As if between two more equals signs, so that both ends need no rules of their own.
    start, end = Token("=", tokens[0].position, False), Token("=", tokens[-1].position, False)
    for left, right in pairwise([start, *tokens, end]):
        if not is_sign(left.symbol):
            if right.after_space and not is_sign(right.symbol):
                raise NotationError("input.space", typed, right.position - 1)
        elif right.symbol == "=":
            if left.symbol != "=":
                raise NotationError("input.dangling", typed, left.position)
            inner = left is not start and right is not end
            raise NotationError(
                "input.two_signs" if inner else "input.empty_side", typed, right.position
            )
        elif is_sign(right.symbol) and left.symbol + right.symbol != "=-":
            code = "input.leading_sign" if left.symbol == "=" else "input.two_signs"
            raise NotationError(code, typed, right.position)
    if all(token.symbol != "=" for token in tokens):
        raise NotationError("input.no_equals", typed)
