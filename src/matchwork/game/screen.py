"""What a game shows: its board, and the words around it."""

from dataclasses import dataclass, replace
from typing import Literal

from matchwork.core import describe
from matchwork.core.scene import Scene
from matchwork.core.table import Piece, View
from matchwork.core.words import Words
from matchwork.game import hinting
from matchwork.game.game import Game

Tone = Literal["plain", "good", "bad", "note"]

REACH, TIE, STICK_HANDICAP = 0.6, 0.05, 0.3
"""For hit-testing: how far from a piece a tap still counts; the difference that makes two equally
near; and how much nearer a stick must be than a free place, to win while a stick is in hand."""


@dataclass(frozen=True)
class GameScreen:
    title: str
    task: str
    limits: str
    level: str
    answers: str
    """How many there are, and how many were found."""
    moves_left: str
    view: View
    held: int | None
    """The number of the stick in hand."""
    scene: Scene | None
    """An answer that is shown in place of the `view`."""
    marked_stick: Piece | None
    marked_place: Piece | None
    """A tap on it is `hinting.follow_hint`."""
    guide: tuple[Piece, Piece] | None
    """For a new player: the stick to take, and where it goes."""
    won: bool
    stars: int
    """Those of the win that is on the board."""
    tone: Tone
    remarks: list[str]
    """The headline first."""
    moves: str
    """The moves of a shown answer, if they are too many for a remark."""
    can_turn: bool
    can_undo: bool
    can_help: bool


def screen(
    game: Game, say: Words, width: float, in_lesson: bool = False, guided: bool = False
) -> GameScreen:
    """In a lesson any win earns stars, and the streak is not spoken of."""
    puzzle, briefing, table = game.puzzle, game.briefing, game.table
    assert briefing is not None
    family, hint = puzzle.family, hinting.shown_hint(game, say, width)
    view = table.view(say, game.held, game.opened, width)
    if hint and hint.area:
        view = replace(view, backdrop=(*view.backdrop, hint.area))
    scene, moves, won = None, "", game.outcome.answer is not None
    if game.showing is not None:
        answer = game.answer(briefing.answers[game.showing])
        scene = table.showing(answer, width)
        moves = describe.moves(answer, say) if len(answer.moves) > 1 else ""
    elif game.turned:
        scene, won = table.showing(game.easiest[0], width), True
    tone, remarks = _remarks(game, hint, say, in_lesson)
    won = won and game.showing is None
    found = len(game.kinds(game.found))
    return GameScreen(
        family.title(puzzle, say),
        family.task(puzzle, say),
        briefing.limits[say.lang],
        say("grade.level", level=briefing.level) if briefing.level else "",
        say("play.found", found=found, n=briefing.count)
        if briefing.count and not game.asks_number
        else "",
        say("play.moves_left", n=table.moves_left) if puzzle.n else "",
        view,
        game.stick_in_hand,
        scene,
        hint.source if hint else None,
        hint.target if hint else None,
        hinting.guide(game, say, width) if guided else None,
        won,
        game.stars if won and (in_lesson or game.earning not in ("shown", "before")) else 0,
        tone,
        remarks,
        moves,
        game.is_won_by_turning and not game.turned,
        bool(game.steps) or scene is not None,
        bool(briefing.answers),
    )


def _remarks(
    game: Game, hint: hinting.ShownHint | None, say: Words, in_lesson: bool
) -> tuple[Tone, list[str]]:
    briefing, puzzle = game.briefing, game.puzzle
    assert briefing is not None
    if game.showing is not None:
        answer, rank = game.answer(briefing.answers[game.showing]), game.showing + 1
        title = puzzle.family.wording.answer_title(answer, say)
        if game.asks_number:
            return "note", [title]
        last = [say("play.all_shown")] if rank == briefing.count and briefing.complete else []
        heading = say("play.answer_of", rank=rank, n=briefing.count, equation=title)
        move = [describe.moves(answer, say)] if len(answer.moves) == 1 else []
        return "note", [heading, *filter(None, [say.sentences([*move, *last])])]
    explained = game.earning == "alike" if in_lesson else game.earning not in (None, "counted")
    why = [say(f"play.earned_{game.earning}")] if explained else []
    if game.turned:
        title = puzzle.family.wording.answer_title(game.easiest[0], say)
        return "good", [say("play.won_turned", answer=title), *why]
    if game.refusal:
        return "note", [say(game.refusal)]
    if hint:
        return "note", [hint.text]
    if game.held:
        return "plain", [say("play.put_it")]
    state, message, answer_text = game.outcome
    if message and answer_text is not None:
        unknown = game.steps and len(game.kinds(game.found + game.shown)) < briefing.count
        more = [say("play.find_more")] if unknown else []
        return "good", [say.sentences([message.text(say.lang), *more]), *why]
    if message:
        return "bad" if state == "wrong" else "note", [message.text(say.lang)]
    if warning := briefing.warning.get(say.lang):
        return "note", [warning]
    if game.asks_number:
        return "plain", [say("play.how_count")]
    how = f"play.how_{puzzle.action}" if puzzle.n else "play.nothing_to_move"
    return "plain", [say("play.go_on" if game.steps else how)]
