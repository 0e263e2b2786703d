"""The kinds of puzzle. A new one is a folder, its words, and a line here."""

from matchwork.core.registry import register
from matchwork.families.equations.rules import Rules
from matchwork.families.figures.rules import FigureRules

register(Rules)
register(FigureRules)
