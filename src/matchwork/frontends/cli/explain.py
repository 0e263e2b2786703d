"""`matchwork rules`, `matchwork check` and `matchwork hint`"""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from matchwork.core import describe, solving
from matchwork.core.options import require_whole
from matchwork.core.puzzle import Puzzle
from matchwork.families.equations.rules import Rules
from matchwork.families.row import characters, glyphs
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import unchanged
from matchwork.families.row.rules import RULE_SETS
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import FOUND, NONE_FOUND, Console, Text, table
from matchwork.frontends.cli.options import (
    Solver,
    equation_argument,
    flags_for,
    json_option,
    note_idle,
    rule_options,
    solver_options,
    task_options,
)

_COSTS = ((1, 1), (0, 1), (1, 0), (2, 2), (0, 2), (2, 0), (1, 2), (2, 1))


@command
@rule_options(only={"rules", "shapes"})
@click.option("--roman", is_flag=True, help="roman_glyphs")
def rules(
    console: Console, /, roman: bool, rules: str = "standard", shapes: tuple[str, ...] = ()
) -> None:
    say, chosen = console.say, Rules(rules, shapes)
    alphabet = chosen.alphabet(roman)
    console.print([(" ".join(symbol for symbol, _ in alphabet.glyphs), "bold")])
    _draw(alphabet.glyphs, alphabet, console)
    console.print([(say("cli.changes", rules=rules), "bold")], *_changes(alphabet, console), "")
    if not roman:
        console.print([("--shape " + "  ".join(glyphs.SHAPES), "bold")])
        _draw(glyphs.SHAPES.values(), alphabet, console)
    console.print(
        *([(f"{one:<10}", "bold"), (say(f"row.rules_means_{one}"), "")] for one in RULE_SETS)
    )


def _draw(shown: Iterable[glyphs.Glyph], alphabet: Alphabet, console: Console) -> None:
    cells, screen = unchanged(tuple(slots for _, slots in shown)), console.screen
    console.print(
        *report.styled(characters.paint(cells, alphabet, screen.width - 1, screen.unicode)), ""
    )


def _changes(alphabet: Alphabet, console: Console) -> Iterator[Text]:
    say = console.say
    rows = [["", *(f"-{lifted} +{placed}" for lifted, placed in _COSTS)]]
    for old in [*dict.fromkeys(symbol for symbol, _ in alphabet.glyphs), ""]:
        if old in alphabet.rules.starting_cells and (changes := alphabet.changes(old)):
            costs = [((change.lifted, change.placed), change.new or "_") for change in changes]
            reached = [dict.fromkeys(new for cost, new in costs if cost == c) for c in _COSTS]
            rows.append([old or "_", *map(" ".join, reached)])
    yield say("cli.changes_key")
    yield from table(rows)


@command
@click.argument("puzzle")
@click.argument("answer")
@task_options()
@rule_options()
@json_option
def check(console: Console, /, puzzle: str, answer: str, as_json: bool, **options: Any) -> int:
    asked = Puzzle.parse(puzzle, **options)
    note_idle(console, options.keys() & asked.idle_options)
    checked = solving.check(asked, answer)
    message, allowed = checked.message(console.say.lang), checked.allowed_by
    if flags := flags_for(asked, Puzzle.from_json(asked.to_json() | dict(allowed))):
        message += f"   ({' '.join(flags)})"
    if as_json:
        fields = {"ok": checked.ok, "reason": checked.reason, "message": message}
        console.json(fields | ({"allowed_by": allowed} if allowed else {}))
    else:
        console.print(message)
    return FOUND if checked else NONE_FOUND


@command
@equation_argument
@click.option("--steps", type=int, default=1, metavar="K", help="steps")
@solver_options
def hint(console: Console, /, typed: str, steps: int, **options: Any) -> int:
    require_whole("--steps", steps, 1)
    say, chosen = console.say, Solver(**options)
    result = chosen.solve(chosen.puzzle(typed))
    hints = solving.hints(result, say.lang)
    console.print(*hints[:steps] or describe.verdict(result, say, chosen.fewest))
    if steps < len(hints):
        console.note([(say("cli.next_hint", steps=steps + 1), "dim")])
    return report.status(result)
