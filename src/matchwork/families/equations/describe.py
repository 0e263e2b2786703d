"""Puzzles, moves and verdicts in words, the same for every front end."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from matchwork.core.words import Words
from matchwork.families.equations.advice import redrawn
from matchwork.families.equations.grading import Grade, easiest_first
from matchwork.families.equations.puzzle import MAX_STICKS, MOST_MOVES_TRIED, Puzzle
from matchwork.families.equations.solver import Advice, Alternative, Answer, Result
from matchwork.families.row.board import Move, Place, read_cells, replay
from matchwork.families.row.glyphs import OPERATORS, SHAPES, is_sign
from matchwork.families.row.notation import pretty

if TYPE_CHECKING:
    from matchwork.storage.bank import Entry, ImportReport
    from matchwork.vision import Reading

_NAMED_ORDINALS = 5
_EXAMPLES = 4


class Hint(NamedTuple):
    """One step towards an answer. `place` is what it points at."""

    step: Literal["symbol", "stick", "target"]
    place: Place
    text: str


def task(puzzle: Puzzle, say: Words) -> str:
    return say(f"solve.task_{puzzle.action}", n=puzzle.n)


def count(puzzle: Puzzle, say: Words) -> str:
    """Such as "move 2 matches"."""
    return say(f"solve.count_{puzzle.action}", n=puzzle.n)


def limits(puzzle: Puzzle, say: Words) -> list[str]:
    """All that a player must know to tell an answer from a near miss."""
    rules = puzzle.rules
    signs = [sign for sign in rules.ops if not puzzle.roman or sign in "+-"]
    lines = [say(f"solve.rules_{rules.name}")]
    if rules.free_layout or rules.ops != OPERATORS:
        lines.append(say("solve.limit_signs", signs=pretty(" ".join([*signs, "="]))))
    if "/" in signs and (rules.free_layout or "/" in puzzle.text):
        lines.append(say("solve.limit_slash"))
    if rules.free_layout and "-" in signs:
        lines.append(say("solve.limit_negative"))
    if rules.max_number is not None:
        lines.append(say("solve.limit_number", most=rules.max_number))
    elif not puzzle.roman:
        lines.append(say("solve.limit_no_number"))
    if puzzle.roman:
        lines.append(say("solve.limit_roman"))
    else:
        lines.append(say("solve.limit_zeros" if rules.leading_zeros else "solve.limit_no_zeros"))
    return lines


def verdict(result: Result, say: Words, fewest: bool = False) -> str:
    found = len(result.answers)
    if not result.complete:
        return say("solve.cut_short" if found else "solve.cut_short_empty", n=found)
    if found:
        return say("solve.other_answers" if result.already_true else "solve.answers", n=found)
    if fewest:
        return say("solve.no_count_works", most=MAX_STICKS)
    if result.already_true:
        return say("solve.no_other_answer", count=count(result.puzzle, say))
    return say("solve.no_solution", count=count(result.puzzle, say))


def difficulty(result: Result, say: Words) -> str | None:
    name = result.difficulty
    return name and say("solve.difficulty", name=say(f"solve.{name}"))


def level(graded: Grade, say: Words) -> str:
    reasons = say.listing(say(f"grade.{reason}") for reason in graded.reasons)
    return say("grade.level_with_reasons", level=graded.level, reasons=reasons)


def examples(answers: tuple[Answer, ...], say: Words) -> str:
    first = say.listing(pretty(answer.equation) for answer in answers[:_EXAMPLES])
    more = len(answers) - _EXAMPLES
    return say("solve.and_more", examples=first, n=more) if more > 0 else first


def alternative(asked: Puzzle, other: Alternative, say: Words) -> str:
    puzzle = other.result.puzzle
    shapes = [
        say(f"solve.shape_{name}")
        if name in puzzle.rules.shapes
        else say("solve.shape_usual", digit=SHAPES[name].symbol)
        for name in sorted(redrawn(asked.rules, puzzle.rules))
    ]
    return say(
        f"solve.try_{other.kind}",
        count=count(puzzle, say),
        examples=examples(other.result.answers, say),
        shapes=say("solve.and").join(shapes),
        rules=puzzle.rules.name,
    )


def advice_remark(advice: Advice, say: Words) -> str | None:
    """What to add after the alternatives, if anything."""
    if not advice.complete:
        return say("solve.advice_cut_short")
    return None if advice.alternatives else say("solve.nothing_works")


def advice(asked: Puzzle, given: Advice, say: Words) -> list[str]:
    lines = [alternative(asked, other, say) for other in given.alternatives]
    return lines + list(filter(None, [advice_remark(given, say)]))


def move(answer: Answer, step: Move, say: Words) -> str:
    stick = step.source and _stick(answer.puzzle, step.source, say)
    where = step.target and _target(answer, step.target, say)
    key = "move" if stick and where else "remove" if stick else "add"
    return say(f"move.{key}", stick=stick, where=where)


def moves(answer: Answer, say: Words) -> str:
    """All the moves in one sentence."""
    sentence = say("draw.then").join(move(answer, step, say) for step in answer.moves)
    return say("move.sentence", moves=sentence[:1].upper() + sentence[1:])


def move_hints(answer: Answer, step: Move, say: Words) -> Iterator[Hint]:
    """Which symbol gives up a stick, which stick it is, and where it goes."""
    puzzle = answer.puzzle
    if source := step.source:
        yield Hint("symbol", source, say("move.hint_symbol", cell=_cell(puzzle.text, source, say)))
        yield Hint("stick", source, say("move.hint_stick", stick=_stick(puzzle, source, say)))
    if target := step.target:
        if not source:
            key = "move.hint_gap" if target.cell is None else "move.hint_gains"
            yield Hint("symbol", target, say(key, cell=_cell(puzzle.text, target, say)))
        yield Hint("target", target, say("move.hint_target", where=_target(answer, target, say)))


def hints(result: Result, lang: str = "en") -> list[str]:
    """Steps towards the easiest answer, each giving away a little more."""
    if not result.answers:
        return []
    answer = easiest_first(result)[0].answer
    return [hint.text for step in answer.moves for hint in move_hints(answer, step, Words(lang))]


def summary(puzzle: Puzzle, level: int | None, difficulty: str | None, say: Words) -> str:
    """Such as "move 1, level 2, hard"."""
    parts = [say(f"solve.short_{puzzle.action}", n=puzzle.n)]
    parts += [say("grade.level", level=level)] if level else []
    return say.listing(parts + ([say(f"solve.{difficulty}")] if difficulty else []))


def entry(kept: "Entry", say: Words) -> str:
    if not kept.graded:
        return say("bank.not_graded")
    remarks = {"bank.true": kept.already_true, "bank.no_answer": kept.solvable is False}
    parts = [say(key) for key, applies in remarks.items() if applies]
    return say.listing([summary(kept.puzzle, kept.level, kept.difficulty, say), *parts])


def added(kept: "Entry", new: bool, counted: bool, say: Words) -> str:
    """That it is in the bank now, and what kind of equation it is."""
    state = {True: "solvable", False: "unsolvable", None: "unknown"}[kept.solvable]
    tried = (
        count(kept.puzzle, say)
        if counted or kept.solvable
        else say("bank.any_count", most=MOST_MOVES_TRIED)
    )
    return say(
        "bank.added" if new else "bank.known",
        equation=pretty(kept.puzzle.text),
        truth=say("solve.already_true" if kept.already_true else "bank.is_false"),
        state=say(f"bank.{state}", count=tried),
    )


def imported(report: "ImportReport", say: Words) -> str:
    counts = {"known": len(report.already_there), "skipped": len(report.skipped)}
    return say("bank.imported", added=report.added, **counts)


def picture(subject: Puzzle | Answer, say: Words) -> str:
    """A text alternative."""
    if isinstance(subject, Puzzle):
        return say("draw.puzzle", equation=subject.text, task=task(subject, say))
    how = moves(subject, say)
    return say("draw.answer", puzzle=subject.puzzle.text, equation=subject.equation, moves=how)


def reading(seen: "Reading", say: Words) -> list[str]:
    """What was read from a picture, and then what is in doubt."""
    if seen.equation is None:
        return [say("picture.no_equation")]
    shapes = say.listing(f"{say(f'solve.shape_{name}')} ({name})" for name in seen.shapes)
    key = "picture.read_shapes" if shapes else "picture.read"
    doubted = (_cell(seen.equation, Place(slot="", cell=at), say) for at in seen.doubts)
    doubt = [] if seen.sure else [say("picture.doubt", symbols=say.listing(doubted))]
    return [say(key, equation=pretty(seen.equation), shapes=shapes), *doubt]


def _cell(text: str, place: Place, say: Words) -> str:
    """Such as "the second 4", or for a gap "before the 5"."""
    if place.cell is None:
        gap = place.gap or 0
        neighbour = _cell(text, Place(slot="", cell=max(gap - 1, 0)), say)
        return say("move.after" if gap else "move.before", cell=neighbour)
    symbol = text[place.cell]
    rank = text.count(symbol, 0, place.cell) + 1
    if place.pair:
        key = "move.the" if text.count("1") == 2 else "move.the_at"
        return say(key, symbol="11", position=place.cell + 1)
    if text.count(symbol) == 1:
        return say("move.the", symbol=pretty(symbol))
    key = f"move.the_{rank}" if rank <= _NAMED_ORDINALS else "move.the_at"
    return say(key, symbol=pretty(symbol), position=place.cell + 1)


def _stick(puzzle: Puzzle, place: Place, say: Words) -> str:
    cell, symbol = _cell(puzzle.text, place, say), puzzle.text[place.cell or 0]
    if len(puzzle.rules.cells[symbol]) == 1:
        return cell
    if place.slot == "g" and is_sign(symbol):
        return say("move.stick_upper_bar" if symbol == "=" else "move.stick_bar", cell=cell)
    return say(f"move.stick_{place.slot}", cell=cell)


def _target(answer: Answer, place: Place, say: Words) -> str:
    puzzle = answer.puzzle
    where, played = _cell(puzzle.text, place, say), replay(puzzle.board, answer.moves)
    before, after = played.columns[played.position[place]]
    if before & after:
        return say(f"move.at_{place.slot}", cell=where)
    symbol = pretty(read_cells([after], puzzle.rules, puzzle.roman)[0] or "")
    if before:
        where = say("move.instead", cell=where)
    return say("move.as_new" if len(after) == 1 else "move.as_part", where=where, symbol=symbol)
