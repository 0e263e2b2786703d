"""The kinds of puzzle. A new one is a folder, its words, and a line here."""

from matchwork.core.registry import register
from matchwork.families.equations.rules import Rules
from matchwork.families.figures.rules import FigureRules
from matchwork.families.numbers.rules import NumberRules

register(Rules)
register(NumberRules)
register(FigureRules)
