"""The slow, obvious way to the best number: lay every row within reach, and compare them.

It shares no code and no table with the product.
"""

import re

from oracle import SHAPES, USUAL

HALF_TURN = str.maketrans("abcdef", "defabc")


def numbers(
    puzzle,
    goal,
    n=1,
    action="move",
    rules="standard",
    shapes=(),
    leading_zeros=False,
    negatives=True,
    turn=False,
):
    """Every number within reach, the best first, each with the fewest sticks that reach it."""
    lifts, places = (0 if action == "add" else n), (0 if action == "remove" else n)
    laid = USUAL | dict(SHAPES[name] for name in shapes)
    glyphs = [(digit, laid[digit]) for digit in "0123456789"]
    glyphs += [("11", "bcef"), ("-", "g")] if rules == "tricks" else []
    cells = [laid[digit] for digit in puzzle]
    if turn:
        cells = [cell if cell == "bc" else cell.translate(HALF_TURN) for cell in reversed(cells)]
    digits = r"\d+" if leading_zeros or re.match(r"0\d", puzzle) else r"(0|[1-9]\d*)"
    valid = re.compile(("(-(?!0+$))?" if negatives else "") + digits).fullmatch
    found = {}
    for text, lifted, placed in rows(cells, glyphs, rules, lifts, places):
        paid = lifted == placed if action == "move" else (lifted, placed) == (lifts, places)
        if paid and valid(text):
            found[text] = min(found.get(text, n), max(lifted, placed))
    sign = -1 if goal == "largest" else 1
    return dict(sorted(found.items(), key=lambda item: (sign * int(item[0]), len(item[0]))))


def rows(cells, glyphs, rules, lifts, places):
    """Every text that the cells can spell, with the sticks lifted and placed for it."""
    free = rules in ("standard", "tricks")
    starts = [(cells[0], 1)] if cells else []
    starts += [("", 0)] if free else []
    starts += [("bcef", 2)] if rules == "tricks" and cells[:2] == ["bc", "bc"] else []
    if not cells:
        yield "", 0, 0
    for before, used in starts:
        for symbol, after in glyphs + ([("", "")] if free and before else []):
            up, down = len(set(before) - set(after)), len(set(after) - set(before))
            if up <= lifts and down <= places:
                rest = rows(cells[used:], glyphs, rules, lifts - up, places - down)
                yield from ((symbol + text, up + u, down + d) for text, u, d in rest)
