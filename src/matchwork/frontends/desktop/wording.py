"""The sentences that only the window puts together."""

from matchwork.core import describe
from matchwork.core.result import Advice, Result
from matchwork.core.words import Words
from matchwork.game.briefing import Briefing
from matchwork.game.game import MOST_STARS
from matchwork.game.lesson_screen import LessonScreen
from matchwork.game.screen import GameScreen

_LONGEST_TITLE = 70
_ACROSS = 4


def grades(result: Result, briefing: Briefing, say: Words) -> str:
    """The level, and the difficulty with the number of answers that it stands for."""
    if result.difficulty is None:
        return say("bank.no_answer" if result.complete else "window.cut_short")
    level = say("grade.level", level=briefing.level).capitalize() if briefing.level else ""
    if result.puzzle.rules.question:  # it always has one answer
        return level
    name = say(f"window.{result.difficulty}")
    alike = result.distinct < len(result.answers)
    key = "window.difficulty_with_mirrors" if alike else "window.difficulty"
    return "  ·  ".join(filter(None, [level, say(key, name=name, n=len(result.answers))]))


def verdict(result: Result, rank: int, advice: Advice | None, say: Words) -> str:
    """What goes under the answer with this rank, from 0; or under the lack of one."""
    count = result.distinct
    lines = [] if count and result.complete else describe.verdict(result, say)
    if count:
        answer = result.answers[rank]
        title = shortened(result.puzzle.family.wording.answer_title(answer, say), _LONGEST_TITLE)
        heading = say("play.answer_of", rank=rank + 1, n=count, equation=title)
        last = say("play.all_shown") if rank + 1 == count and result.complete else ""
        lines += [f"{heading}    {last}".strip(), describe.moves(answer, say)]
    if advice:
        lines += [one.sentence.text(say.lang) for one in advice.alternatives]
        lines += [remark.text(say.lang) for remark in advice.remarks]
    return "\n".join(filter(None, lines))


def status(shown: GameScreen, has_found: bool, say: Words) -> str:
    remarks = [*shown.remarks, shown.answers if shown.won and has_found else ""]
    stars = star_row(shown.stars) if shown.stars else ""
    return "    ".join(
        filter(None, [say.sentences(filter(None, remarks)), shown.view.tally, stars])
    )


def star_row(stars: int) -> str:
    return ("★" * stars).ljust(MOST_STARS, "☆")


def summary(lesson: LessonScreen) -> str:
    """How each puzzle went, in stars."""
    rows = [f"{at:>2}  {star_row(stars)}" for at, stars in enumerate(lesson.stars, start=1)]
    return "\n".join("      ".join(rows[at : at + _ACROSS]) for at in range(0, len(rows), _ACROSS))


def shortened(text: str, most: int) -> str:
    """Without its middle if need be, so that words never crowd out the boards."""
    return text if len(text) <= most else f"{text[: most // 2]} … {text[-most // 2 :]}"
