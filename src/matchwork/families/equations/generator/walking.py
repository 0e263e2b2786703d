"""Walking back from a true equation to the texts that it could be reached from."""

from collections.abc import Iterator
from functools import cache

from matchwork.core.chance import SeededRandom
from matchwork.families.equations.puzzle import EquationPuzzle
from matchwork.families.row.alphabet import Respelling
from matchwork.families.row.glyphs import is_sign


class Walker:
    """For puzzles with the task, the rules and the alphabet of `model`."""

    def __init__(self, model: EquationPuzzle) -> None:
        rules, alphabet = model.rules, model.alphabet
        self._budget = lifts, places = model.cost
        self._step = -1 if rules.turn else 1
        self._as_set = {
            rules.starting_symbols(symbol): symbol
            for symbol in ("", *(symbol for symbol, _ in alphabet.glyphs))
            if rules.allows_sign(symbol) and (not rules.turn or rules.can_turn(symbol))
        }
        """Each symbol that the sticks can start from, and what it is before the board is turned."""
        self._changes_to: dict[str, list[Respelling]] = {}
        self._ending_with = cache(self._find_endings)
        for old in sorted(self._as_set.keys() & rules.starting_cells.keys()):
            for change in alphabet.changes(old):
                if change.alters and change.lifted <= lifts and change.placed <= places:
                    self._changes_to.setdefault(change.new, []).append(change)

    def all_origins(self, equation: str) -> Iterator[str]:
        """Every text that the task turns into the equation; many are empty or no equations."""
        return map(self._text, self._origins(equation, 0, *self._budget))

    def _text(self, symbols: str) -> str:
        """The puzzle that starts from these symbols; "" if none does, as no digit turns into 3."""
        if not self._as_set.keys() >= set(symbols):
            return ""
        return "".join(map(self._as_set.__getitem__, symbols))[:: self._step]

    def _origins(self, equation: str, start: int, lifts: int, places: int) -> Iterator[str]:
        if lifts == places == 0:
            yield equation[start:]
            return
        for at in range(start, len(equation) + 1):
            for change in self._ending_with(equation[at : at + 2], True):
                if change.lifted <= lifts and change.placed <= places:
                    rest = at + len(change.new), lifts - change.lifted, places - change.placed
                    for tail in self._origins(equation, *rest):
                        yield equation[start:at] + change.old + tail

    def some_origin(self, equation: str, chance: SeededRandom, any_change: bool) -> str | None:
        """One of `all_origins`, by chance. None if the walk came to a dead end.

        Without `any_change`, digits stay digits and signs stay signs.
        """
        lifts, places = self._budget
        options = [
            (at, change)
            for at in range(len(equation) + 1)
            for change in self._ending_with(equation[at : at + 2], any_change)
        ]
        chosen: list[tuple[int, Respelling]] = []
        while lifts or places:
            if not options:
                return None
            start, change = chance.pick(options)
            chosen.append((start, change))
            end = start + (len(change.new) or 1)
            lifts, places = lifts - change.lifted, places - change.placed
            options = [
                (at, c)
                for at, c in options
                if c.lifted <= lifts
                and c.placed <= places
                and not start - (len(c.new) or 1) < at < end
            ]
        for at, change in sorted(chosen, key=lambda edit: -edit[0]):
            equation = equation[:at] + change.old + equation[at + len(change.new) :]
        return self._text(equation)

    def _find_endings(self, ahead: str, any_change: bool) -> list[Respelling]:
        """The changes that could have left the symbols ahead, or a gap before them."""
        news = dict.fromkeys(("", ahead[:1], ahead))
        changes = (change for new in news for change in self._changes_to.get(new, ()))
        return [change for change in changes if any_change or _keeps_layout(change)]


def _keeps_layout(change: Respelling) -> bool:
    return bool(change.old and change.new) and is_sign(change.old) == is_sign(change.new)
