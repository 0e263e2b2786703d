"""A row of symbols and its moves, in words."""

from typing import TypeVar

from matchwork.core.moves import Move, Place
from matchwork.core.wording import MoveWords, Wording
from matchwork.core.words import Words
from matchwork.families.row.board import replay
from matchwork.families.row.glyphs import UPSIDE_DOWN, is_sign
from matchwork.families.row.notation import pretty
from matchwork.families.row.puzzle import RowAnswer, RowPuzzle

P = TypeVar("P", bound=RowPuzzle)
A = TypeVar("A", bound=RowAnswer)

_NAMED_ORDINALS = 5


class RowWording(Wording[P, A]):
    def written(self, subject: P | A) -> str:
        return pretty(subject.text)

    def move(self, answer: A, move: Move, say: Words) -> MoveWords:
        puzzle, source, target = answer.puzzle, move.source, move.target
        about = source or target or Place(slot="")
        look = "symbol" if source else "gap" if about.cell is None else "gains"
        return MoveWords(
            say(f"move.hint_{look}", cell=symbol_at(puzzle.symbols, about, say)),
            _stick(puzzle, source, say) if source else None,
            _target(answer, target, say) if target else None,
        )

    def moves(self, answer: A, say: Words, with_names: bool = False) -> list[str]:
        return [say("move.turn")] * answer.puzzle.rules.turn + super().moves(answer, say)

    def hints(self, answer: A, say: Words, with_names: bool = False) -> list[str]:
        return [say("move.hint_turn")] * answer.puzzle.rules.turn + super().hints(answer, say)


def turned_first(puzzle: RowPuzzle, task: str, say: Words) -> str:
    return say.sentences([say("move.hint_turn"), task]) if puzzle.rules.turn else task


def symbol_at(text: str, place: Place, say: Words) -> str:
    """Such as "the second 4", or for a gap "before the 5"."""
    if not text:
        return say("move.in_place", position=place.index + 1)
    if place.cell is None:
        gap = place.gap or 0
        neighbour = symbol_at(text, Place(slot="", cell=max(gap - 1, 0)), say)
        return say("move.after" if gap else "move.before", cell=neighbour)
    symbol = text[place.cell]
    rank = text.count(symbol, 0, place.cell) + 1
    if place.pair:
        key = "move.the" if text.count("1") == 2 else "move.the_at"
        return say(key, symbol="11", position=place.cell + 1)
    name = _name(symbol, say)
    if text.count(symbol) == 1:
        return say("move.the", symbol=name)
    key = f"move.the_{rank}" if rank <= _NAMED_ORDINALS else "move.the_at"
    return say(key, symbol=name, position=place.cell + 1)


def _name(symbol: str, say: Words) -> str:
    digit = next((digit for digit, stand_in in UPSIDE_DOWN.items() if stand_in == symbol), None)
    return say("move.upside_down", digit=digit) if digit else pretty(symbol)


def _stick(puzzle: RowPuzzle, place: Place, say: Words) -> str:
    cell, symbol = symbol_at(puzzle.symbols, place, say), puzzle.symbols[place.cell or 0]
    if len(puzzle.rules.starting_cells[symbol]) == 1:
        return cell
    if place.slot == "g" and is_sign(symbol):
        return say("move.stick_upper_bar" if symbol == "=" else "move.stick_bar", cell=cell)
    return say(f"move.stick_{place.slot}", cell=cell)


def _target(answer: RowAnswer, place: Place, say: Words) -> str:
    puzzle = answer.puzzle
    where, played = symbol_at(puzzle.symbols, place, say), replay(puzzle.board, answer.moves)
    before, after = played.cells[played.position[place]]
    if before & after:
        return say(f"move.at_{place.slot}", cell=where)
    symbol = pretty(puzzle.alphabet.read([after])[0] or "")
    if before:
        where = say("move.instead", cell=where)
    return say("move.as_new" if len(after) == 1 else "move.as_part", where=where, symbol=symbol)
