"""What the page shows, as JSON: every position and every sentence is worked out here."""

from contextlib import nullcontext
from functools import lru_cache
from typing import Any

from matchwork import game as play
from matchwork.core.errors import NotationError, OptionError
from matchwork.core.words import Words
from matchwork.draw.scene import Scene, Stick, answer_scene, board_scene
from matchwork.draw.shapes import arrow_shapes
from matchwork.families.equations import describe
from matchwork.families.equations.grading import grade
from matchwork.families.equations.puzzle import Action, Puzzle
from matchwork.families.equations.solver import Answer, Result, solve, solve_with_advice
from matchwork.families.equations.truth import is_roman
from matchwork.families.row import notation
from matchwork.families.row.board import lay
from matchwork.families.row.notation import pretty
from matchwork.families.row.rules import Rules
from matchwork.storage.bank import Bank

Json = dict[str, Any]

_ANSWERS_LISTED = 60
_SECONDS_FOR_PLAY = 3.0


def scene(drawn: Scene) -> Json:
    return {
        "width": drawn.width,
        "height": drawn.height,
        "sticks": [_stick(stick) for stick in drawn.sticks],
        "journeys": [
            [None if stick is None else drawn.sticks.index(stick) for stick in journey]
            for journey in drawn.journeys
        ],
        "arrows": list(arrow_shapes(drawn)),
    }


def preview(typed: str, shapes: list[str], width: float, say: Words) -> Json:
    try:
        puzzle, problem = Puzzle.parse(typed, shapes=shapes), None
        text = puzzle.text
    except NotationError as error:
        text, problem = notation.legible_part(typed), error.to_json(say.lang)
    board = lay(text, Rules(shapes=tuple(shapes)))
    drawable = 0 < len(text) <= play.MAX_SYMBOLS
    return {
        "equation": pretty(text),
        "scene": scene(board_scene(board, is_roman(text), width)) if drawable else None,
        "problem": problem,
    }


def verdict(puzzle: Puzzle, fewest: bool, width: float, say: Words) -> Json:
    result, advice = solve_with_advice(puzzle, fewest)
    unlisted = len(result.answers) - _ANSWERS_LISTED
    return {
        **_about(result, say, fewest),
        "playable": len(puzzle.text) <= play.MAX_SYMBOLS,
        "answers": [_answer(answer, width, say) for answer in result.answers[:_ANSWERS_LISTED]],
        "unlisted": say("cli.not_shown", n=unlisted) if unlisted > 0 else None,
        "alternatives": [
            {
                "text": describe.alternative(puzzle, other, say),
                "task": other.result.puzzle.to_json(),
            }
            for other in (advice.alternatives if advice else ())
        ],
        "remark": advice and describe.advice_remark(advice, say),
    }


def dealt(from_bank: bool, action: Action, n: int, level: int | None, recent: list[str]) -> Json:
    with Bank() if from_bank else nullcontext() as bank:
        return play.deal(bank, action, n, level, recent).puzzle.to_json()


def brief(puzzle: Puzzle, say: Words) -> Json:
    """What stands around the board while a puzzle is played."""
    return {
        **_about(_solved(puzzle), say),
        "goal": describe.task(puzzle, say),
        "limits": say.sentences(describe.limits(puzzle, say)),
    }


def table(
    lying: play.Table, held: play.Spot | None, opened: play.Spot | None, width: float, say: Words
) -> Json:
    view, outcome = play.view(lying, say, held, opened, width), play.judge(lying)
    return {
        "width": view.width,
        "height": view.height,
        "sticks": [_piece(piece) for piece in view.sticks],
        "free": [_piece(piece) for piece in view.free],
        "openings": [_piece(piece) for piece in view.openings],
        "matchbox": view.matchbox,
        "faults": [] if opened else [view.squares[index] for index in outcome.unreadable],
        "movesLeft": lying.moves_left,
        "state": outcome.state,
        "message": outcome.message and outcome.message.text(say.lang),
        "equation": outcome.equation,
    }


def step(before: play.Table, made: play.Step, width: float, say: Words) -> Json:
    """A refused step is part of the game, not a fault of the request."""
    try:
        return table(before.after(made), None, None, width, say)
    except play.Refusal as refusal:
        return {**table(before, None, None, width, say), "refusal": refusal.message(say.lang)}


def hint(lying: play.Table, found: list[str], given: int, width: float, say: Words) -> Json:
    pointer = play.hint(lying, _solved(lying.puzzle), found, given, say)
    area, sticks = play.pointed_at(lying, pointer, width)
    return {"text": pointer.text, "area": area, "marks": [_stick(stick) for stick in sticks]}


def nth_answer(puzzle: Puzzle, rank: int, width: float, say: Words) -> Json:
    answers = _solved(puzzle).answers
    if not answers:
        raise OptionError("draw.no_answer")
    return _answer(answers[rank % len(answers)], width, say, spaced=True)


@lru_cache(maxsize=64)
def _solved(puzzle: Puzzle) -> Result:
    return solve(puzzle, time_limit=_SECONDS_FOR_PLAY)


def _about(result: Result, say: Words, fewest: bool = False) -> Json:
    graded = grade(result)
    state = "answers" if result.answers else "none"
    return {
        "task": result.puzzle.to_json(),
        "equation": pretty(result.puzzle.text),
        "state": "cut" if not result.complete else "true" if result.already_true else state,
        "alreadyTrue": say("solve.already_true") if result.already_true else None,
        "verdict": describe.verdict(result, say, fewest),
        "count": len(result.answers),
        "sticks": describe.summary(result.puzzle, None, None, say),
        "difficulty": describe.difficulty(result, say),
        "level": graded and say("grade.level", level=graded.level),
        "reasons": graded and describe.level(graded, say),
    }


def _answer(answer: Answer, width: float, say: Words, spaced: bool = False) -> Json:
    drawable = len(answer.puzzle.text) <= play.MAX_SYMBOLS
    return {
        "equation": answer.equation,
        "pretty": pretty(answer.equation),
        "moves": describe.moves(answer, say),
        "scene": scene(answer_scene(answer, width, spaced)) if drawable else None,
    }


def _stick(stick: Stick) -> Json:
    return {"x": stick.x, "y": stick.y, "angle": stick.angle, "role": stick.role}


def _piece(piece: play.Piece) -> Json:
    return {
        **_stick(piece.stick),
        "order": piece.order,
        "spot": vars(piece.spot),
        "label": piece.label,
        "number": piece.number,
    }
