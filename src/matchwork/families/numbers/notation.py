"""A number as people type it, to its digits."""

from matchwork.core.errors import NotationError
from matchwork.families.row import notation


def parse_number(typed: str, signed: bool = False) -> str:
    """A puzzle has no sign; an answer is `signed`. Raises NotationError rather than guess."""
    notation.require_short(typed)
    tokens = notation.tokens_of(typed)
    if any(token.symbol == "=" for token in tokens):
        raise NotationError("number.is_equation", typed)
    digits = tokens[1:] if signed and tokens and tokens[0].symbol == "-" else tokens
    if not digits:
        raise NotationError("number.empty")
    for token in digits:
        if not token.symbol.isdigit():
            raise NotationError("number.not_a_digit", typed, token.position)
        if token.after_space and token is not digits[0]:
            raise NotationError("number.space", typed, token.position - 1)
    return "".join(token.symbol for token in tokens)
