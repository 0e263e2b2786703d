"""`matchwork solve`"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from matchwork.core import compatibility, registry
from matchwork.core.errors import MatchworkError, NotationError, OptionError
from matchwork.core.options import require_whole
from matchwork.core.puzzle import Puzzle, parse_options
from matchwork.core.result import Result
from matchwork.core.solving import graded_json
from matchwork.core.words import Phrase
from matchwork.frontends.cli import report
from matchwork.frontends.cli.commands import command
from matchwork.frontends.cli.console import (
    BAD_INPUT,
    CUT_SHORT,
    FAILED,
    FOUND,
    Console,
    Terminal,
    Text,
)
from matchwork.frontends.cli.options import (
    Solver,
    equation_argument,
    json_option,
    note_idle,
    solver_options,
)

if TYPE_CHECKING:
    from matchwork.storage.lists import Line

_MOST_JOBS = 256


@dataclass(frozen=True)
class _Job:
    """How to solve and show each puzzle. It can be sent to another process."""

    solver: Solver
    screen: Terminal
    as_json: bool
    limit: int | None
    advises: bool

    def lines(self, asked: Puzzle, result: Result, **extra: object) -> Iterator[Text]:
        """The advice comes last, so that the answers need not wait for it."""
        if not self.as_json:
            yield from report.result_lines(result, self.screen, self.limit, self.solver.fewest)
        advice = asked.family.advise(result) if self.advises else None
        if self.as_json:
            if advice is not None:
                extra["advice"] = advice.to_json(result.puzzle, self.screen.say.lang, self.limit)
            yield json.dumps(graded_json(result, self.limit) | extra)
        elif advice is not None:
            yield from report.advice_lines(asked, result, advice, self.screen)

    def for_line(self, line: "Line") -> "tuple[Line, int, list[Text]]":
        if line.puzzle is None:
            return line, BAD_INPUT if line.error else FOUND, []
        result = self.solver.solve(line.puzzle, line.fields.get("fewest") is True)
        old = compatibility.old_result_fields(result, line.fields, self.limit)
        shown = list(self.lines(line.puzzle, result, **old, line=line.number))
        return line, report.status(result), shown if self.as_json else [*shown, ""]


@command
@equation_argument
@solver_options
@click.option("--file", "path", metavar="PATH|-", help="file")
@click.option("--picture", metavar="PICTURE", help="picture")
@json_option
@click.option("--advice", is_flag=True, help="advice")
@click.option("--limit", type=int, metavar="K", help="limit")
@click.option("--jobs", type=int, metavar="N", help="jobs")
def solve(
    console: Console,
    /,
    typed: str,
    path: str | None,
    picture: str | None,
    as_json: bool,
    advice: bool,
    limit: int | None,
    jobs: int | None,
    **options: Any,
) -> int:
    if limit is not None:
        require_whole("--limit", limit, 0)
    if jobs is not None:
        require_whole("--jobs", jobs, 1, _MOST_JOBS)
    if bool(typed) + (path is not None) + (picture is not None) > 1:
        raise OptionError("cli.one_source")
    is_list = not typed and picture is None and (path is not None or not sys.stdin.isatty())
    advice = advice or not (as_json or is_list)
    job = _Job(Solver(**options), console.screen, as_json, limit, advice)
    if picture is not None:
        return _solve_picture(console, job, picture)
    if typed:
        return _solve_one(console, job, job.solver.puzzle(typed))
    return _solve_file(console, job, path or "-", jobs) if is_list else _prompt(console, job)


def _solve_one(console: Console, job: _Job, puzzle: Puzzle, **extra: object) -> int:
    note_idle(console, job.solver.options.keys() & puzzle.idle_options)
    result = job.solver.solve(puzzle)
    for line in job.lines(puzzle, result, **extra):
        console.print(line)
    return report.status(result)


def _solve_picture(console: Console, job: _Job, path: str) -> int:
    from matchwork.frontends.cli.read import figure_in
    from matchwork.vision import describe, read_picture

    task, rules = parse_options(**job.solver.options)
    if (editor := registry.family_of(type(rules)).editor(rules)).traces:
        seen = figure_in(console, path, job.as_json, editor.cells)
        usual = {**editor.usual_task(seen.text), **({"moves": None} if task else {})}
        given = {name: value for name, value in job.solver.options.items() if value is not None}
        puzzle = Puzzle.parse(seen.text, **usual | given)
        return _solve_one(console, job, puzzle, reading=seen.to_json())
    reading = read_picture(path)
    if not reading.text:
        refusal = OptionError("picture.no_equation")
        refusal.advice = Phrase("picture.try_a_goal")
        raise refusal
    (console.note if job.as_json else console.print)(*describe.reading(reading, console.say))
    puzzle = job.solver.puzzle(reading.text, reading.shapes)
    return _solve_one(console, job, puzzle, reading=reading.to_json())


def _prompt(console: Console, job: _Job) -> int:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` line editing and history)
    console.note(console.say("cli.prompt_intro"))
    while True:
        try:
            typed = input(console.say("cli.prompt") if sys.stdout.isatty() else "")
            if typed.strip():
                _solve_one(console, job, _asking_for_a_goal(console, job, typed))
                console.note("")
        except MatchworkError as error:
            console.complain(error, job.as_json)
        except EOFError:
            console.note("")
            return FOUND


def _asking_for_a_goal(console: Console, job: _Job, typed: str) -> Puzzle:
    """The typed puzzle, after asking for its goal if need be. Any other reply is a new puzzle."""
    try:
        return job.solver.puzzle(typed)
    except NotationError as error:
        if not error.goals or job.as_json or any(registry.goal(g).counted_by for g in error.goals):
            raise
        goals = {str(rank): goal for rank, goal in enumerate(error.goals, start=1)}
        console.note(error.message(console.say.lang), *(f"  {n}  {g}" for n, g in goals.items()))
    reply = input("> " if sys.stdout.isatty() else "").strip()
    if (goal := goals.get(reply, reply.lstrip("-").lower())) not in goals.values():
        return _asking_for_a_goal(console, job, reply)
    return Puzzle.parse(typed, **job.solver.options | {"goal": goal})


def _solve_file(console: Console, job: _Job, path: str, jobs: int | None) -> int:
    from matchwork.frontends.cli.batch import available_cores, file_or_stdin, in_order, is_pipe
    from matchwork.storage import lists

    statuses, warned = set(), False
    with file_or_stdin(path) as stream:
        piped = is_pipe(stream)
        lines = lists.read_lines(stream, path, as_they_arrive=piped, **job.solver.options)
        # Workers read ahead, which would stall a program that waits for each answer.
        jobs = jobs or (1 if piped else available_cores())
        for line, status, shown in in_order(job.for_line, lines, jobs, _lost):
            statuses |= {status} if line.puzzle or line.error else set()
            if line.states == "all" and not job.solver.is_default and not warned:
                warned = True
                console.note(console.say("cli.own_task", line=line.number))
            console.remark(line, job.as_json)
            console.print(*shown)
    if not statuses:
        console.note(console.say("file.no_puzzles", path=path))
    return next((status for status in (FAILED, BAD_INPUT, CUT_SHORT) if status in statuses), FOUND)


def _lost(line: "Line", error: MatchworkError) -> "tuple[Line, int, list[Text]]":
    return line._replace(error=error), FAILED, []
