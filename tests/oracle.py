"""The slow, obvious solver: lay every board within reach, and keep the true ones.

It shares no code and no table with the product.
"""

import re
from fractions import Fraction
from functools import cache

USUAL = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg",
    "5": "acdfg", "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg",
    "-": "g", "+": "gv", "=": "gh", "/": "r", "*": "rl",
    "I": "v", "V": "lw", "X": "rl", "L": "vd", "C": "vda",
}  # fmt: skip
SHAPES = {
    "hooked-7": ("7", "abcf"),
    "open-6": ("6", "cdefg"),
    "open-9": ("9", "abcfg"),
    "short-1": ("1", "v"),
}
SIDE = re.compile(r"-?\w+([-+*/]\w+)*")
TRICKS = [("1", "ef"), ("11", "bcef"), ("4", "gvk")]
ROMAN = {
    hundreds + tens + units: 100 * h + 10 * t + u
    for h, hundreds in enumerate(["", "C", "CC", "CCC"])
    for t, tens in enumerate(["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"])
    for u, units in enumerate(["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"])
}


def answers(puzzle, action="move", n=1, rules="standard", shapes=(), turn=False, **limits):
    lifts, places = (0 if action == "add" else n), (0 if action == "remove" else n)
    if re.search(r"(?<!\d)0\d", puzzle):
        limits["leading_zeros"] = True
    boards = reachable(puzzle, lifts, places, rules, shapes, turn)
    exact = {text for text, lifted, placed in boards if (lifted, placed) == (lifts, places)}
    if action == "move":
        exact -= {text for text, lifted, placed in boards if lifted == placed < n}
    return {text for text in exact - {puzzle} if is_answer(text, rules, **limits)}


def glyphs(puzzle, rules, shapes):
    """How the puzzle's symbols are laid, and every (symbol, slots) that an answer may use."""
    laid = USUAL | dict(SHAPES[name] for name in shapes)
    if not re.search(r"\d", puzzle):
        return laid, [(symbol, USUAL[symbol]) for symbol in "IVXLC+-=" + "/" * ("/" in puzzle)]
    usable = [(symbol, laid[symbol]) for symbol in "0123456789+-*/="]
    if rules == "tricks":
        usable += [(digit, USUAL[digit]) for digit in "0123456789"] + [*SHAPES.values(), *TRICKS]
    return laid, usable


def upside_down(puzzle, laid):
    """The puzzle with a name of its own for each turned digit but the 1, and those cells."""
    names = str.maketrans("023456789", "abcdefghi")
    opposite = str.maketrans("abcdef", "defabc")
    cells = {digit.translate(names): laid[digit].translate(opposite) for digit in "023456789"}
    return puzzle[::-1].translate(names), laid | cells


def reachable(puzzle, lifts, places, rules, shapes, turn=False):
    laid, usable = glyphs(puzzle, rules, shapes)
    if turn:
        puzzle, laid = upside_down(puzzle, laid)
    free = rules in ("standard", "tricks")

    def may_become(old, new):
        signs = rules == "classic" and {old, new} == {"+", "-"}
        return free or old == new or (old.isalnum() and new.isalnum()) or signs

    @cache
    def changes(old, lifts, places):
        before = set("bcef" if old == "11" else laid.get(old, ""))
        costs = [
            (new, len(before - set(after)), len(set(after) - before))
            for new, after in usable + [("", "")] * bool(old)
            if may_become(old, new)
        ]
        return [(new, up, down) for new, up, down in costs if up <= lifts and down <= places]

    @cache
    def boards(rest, lifts, places):
        olds = ([""] if free else []) + list(rest[:1])
        if rules == "tricks" and rest.startswith("11") and laid["1"] == "bc":
            olds.append("11")
        return {
            (new + text, up + lifted, down + placed)
            for old in olds
            for new, up, down in changes(old, lifts, places)
            for text, lifted, placed in boards(rest[len(old) :], lifts - up, places - down)
        } | (set() if rest else {("", 0, 0)})

    return boards(puzzle, lifts, places)


def is_answer(text, rules, leading_zeros=False, ops="+-*/", max_number=None, negatives=True):
    sides = text.split("=")
    if len(sides) < 2 or (len(sides) > 2 and rules != "tricks"):
        return False
    if not all(map(SIDE.fullmatch, sides)):
        return False
    if set(text) & set("+-*/") - set(ops) or any(re.match(r"-0+(?!\d)", side) for side in sides):
        return False
    for numeral in re.findall(r"\w+", text):
        if not numeral.isdigit() and numeral not in ROMAN:
            return False
        if re.match(r"0\d", numeral) and not leading_zeros:
            return False
        if max_number is not None and number(numeral) > max_number:
            return False
    try:
        if not negatives and any(map(is_ever_negative, sides)):
            return False
        return len({value(side) for side in sides}) == 1
    except ZeroDivisionError:
        return False


def is_ever_negative(side):
    ends = [at for at, symbol in enumerate(side + "+") if symbol in "+-"]
    return side.startswith("-") or any(value(side[:end]) < 0 for end in ends)


def number(numeral):
    return int(numeral) if numeral.isdigit() else ROMAN[numeral]


def value(side):
    terms = []
    for sign, numeral in re.findall(r"([-+*/]?)(\w+)", side):
        if sign == "*":
            terms[-1] *= number(numeral)
        elif sign == "/":
            terms[-1] /= number(numeral)
        else:
            terms.append(Fraction(-number(numeral) if sign == "-" else number(numeral)))
    return sum(terms)


def after_moves(puzzle, moves, rules="standard", shapes=(), turn=False):
    """The text that moves, as JSON, leave. Every stick must be there, and every slot free."""
    laid, usable = glyphs(puzzle, rules, shapes)
    if turn:
        puzzle, laid = upside_down(puzzle, laid)
    cells = {(at, 1, 0): set(laid[symbol]) for at, symbol in enumerate(puzzle)}
    sources, targets = ([move[end] for move in moves if move[end]] for end in ("from", "to"))
    for cell in {place["cell"] for place in sources + targets if place.get("pair")}:
        assert puzzle[cell : cell + 2] == "11"
        cells[cell, 1, 0], cells[cell + 1, 1, 0] = set("bcef"), set()
    for place in sources:
        cells[place["cell"], 1, 0].remove(place["slot"])
    for place in targets:
        key = (place["cell"], 1, 0) if "cell" in place else (place["gap"], 0, place["index"])
        assert place["slot"] not in cells.setdefault(key, set())
        cells[key].add(place["slot"])
    symbols = {frozenset(slots): symbol for symbol, slots in usable}
    return "".join(symbols[frozenset(cells[key])] for key in sorted(cells) if cells[key])
