"""The kinds of puzzle. A new one is a folder, and a line here."""

from matchwork.core.registry import register
from matchwork.families.equations.rules import Rules
from matchwork.families.figures.counting.rules import CountRules
from matchwork.families.figures.rules import FigureRules
from matchwork.families.numbers.rules import NumberRules
from matchwork.families.outlines.rules import OutlineRules

register(Rules, f"{__name__}.equations.family")
register(NumberRules, f"{__name__}.numbers.family")
register(FigureRules, f"{__name__}.figures.family")
register(OutlineRules, f"{__name__}.outlines.family")
register(CountRules, f"{__name__}.figures.counting.family")
