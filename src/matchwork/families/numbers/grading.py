"""How hard a number puzzle is, and why. The level is a heuristic, not measured on players."""

from collections.abc import Iterator

from matchwork.core.result import LEVELS, Grade
from matchwork.families.numbers.puzzle import NumberAnswer
from matchwork.families.row.board import replay
from matchwork.families.row.glyphs import ELEVEN

TECHNIQUES = {
    "one_digit": 0,
    "between_digits": 1,
    "new_digit": 1,
    "new_digit_inside": 2,
    "vanished_digit": 2,
    "minus_sign": 2,
    "eleven": 3,
}
"""The levels that each adds. Only the hardest one that the answer needs counts."""

_FEW_DIGITS = 4


def grade(answer: NumberAnswer) -> Grade:
    puzzle, needed = answer.puzzle, set(_techniques(answer))
    techniques = [name for name in TECHNIQUES if name in needed]
    extra_sticks = min(max(len(answer.moves) - 1, 0), 2)
    burdens = {"many_digits": len(puzzle.as_set) > _FEW_DIGITS, "turned_board": puzzle.rules.turn}
    hardest = max(map(TECHNIQUES.__getitem__, techniques), default=0)
    level = 1 + hardest + extra_sticks + sum(burdens.values())
    reasons = (
        *(techniques or ["no_move"]),
        *(["several_sticks"] if extra_sticks else []),
        *(name for name, applies in burdens.items() if applies),
    )
    return Grade(min(level, LEVELS[-1]), reasons, answer)


def _techniques(answer: NumberAnswer) -> Iterator[str]:
    played = replay(answer.puzzle.board, answer.moves)
    olds = [at for at, cell in enumerate(played.cells) if cell.before]
    if answer.text.startswith("-"):
        yield "minus_sign"
    for at in set(played.position.values()):
        before, after = played.cells[at]
        if ELEVEN.slots in (before, after):
            yield "eleven"
        elif not after:
            yield "vanished_digit"
        elif not before and answer.puzzle.alphabet.read([after]) != ["-"]:
            yield "new_digit_inside" if olds and olds[0] < at < olds[-1] else "new_digit"
    for move in answer.moves:
        ends = {played.position[place] for place in (move.source, move.target) if place}
        if ends.issubset(olds):
            yield "one_digit" if len(ends) == 1 else "between_digits"
