"""Replies against a data set."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from matchwork.core.errors import NotationError
from matchwork.core.exam import Mention
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Check
from matchwork.core.solving import check
from matchwork.core.words import Phrase
from matchwork.publish.dataset.labels import labelled, replayed
from matchwork.publish.dataset.reading import (
    GROUPINGS,
    ExamQuestion,
    Replies,
    read_questions,
    read_replies,
)
from matchwork.publish.dataset.replies import final_answers
from matchwork.publish.supply import Progress
from matchwork.storage.files import FilePath

_Z = NormalDist().inv_cdf(0.975)


class MarkedReply(NamedTuple):
    check: Check
    answer: str | None = None
    """The answer that was found in the reply."""


def score(
    folder: FilePath, replies: FilePath | Mapping[str, str | None], lang: str = "en"
) -> dict[str, Any]:
    """The last line of `matchwork score --json`, with the lines before it as `marks`."""
    return report(read_questions(folder), read_replies(replies), lang, lambda done: None)


def report(
    questions: Mapping[str, ExamQuestion], replies: Replies, lang: str, progress: Progress
) -> dict[str, Any]:
    marks: list[dict[str, Any]] = []
    for name, question in questions.items():
        checked, answer = mark(question, replies.texts.get(name))
        why = {"reason": checked.reason, "message": checked.message(lang)}
        marks.append({"id": name, "ok": checked.ok, "answer": answer, **why})
        progress(len(marks))
    summary = _accuracy([one["ok"] for one in marks])
    for grouping in GROUPINGS:
        groups = defaultdict(list)
        for one in marks:
            groups[questions[one["id"]].groups[grouping]].append(one["ok"])
        summary[f"by_{grouping}"] = {value: _accuracy(groups[value]) for value in sorted(groups)}
    return summary | {
        "failures": dict(Counter(one["reason"] for one in marks if not one["ok"]).most_common()),
        "missing": [name for name in questions if name not in replies.texts],
        "repeated": replies.repeated,
        "unknown": [name for name in replies.texts if name not in questions],
        "bad_lines": [line for line, _ in replies.errors],
        "marks": marks,
    }


def mark(question: ExamQuestion, reply: str | None) -> MarkedReply:
    if reply is None:
        return MarkedReply(Check(Phrase("score.missing")))
    puzzle = question.puzzle
    mentions = final_answers(puzzle, reply, question.with_labels)
    guesses = {_spelled(puzzle, mention): mention for mention in mentions}
    if not guesses:
        return MarkedReply(Check(Phrase("score.no_answer")))
    if len(guesses) > 1:
        return MarkedReply(Check(Phrase("score.several", n=len(guesses))))
    [(text, mention)] = guesses.items()
    if isinstance(text, Phrase):
        return MarkedReply(Check(text), mention.text)
    try:
        return MarkedReply(check(puzzle, text), text)
    except NotationError as error:
        cause = Phrase(error.code, **error.facts)
        return MarkedReply(Check(Phrase("score.unreadable", cause=cause)), text)


def _spelled(puzzle: Puzzle, mention: Mention) -> str | Phrase:
    """What `check` can judge, or why there is no such thing."""
    if not mention.by_label:
        return mention.text
    filled = replayed(puzzle, labelled(puzzle)[1], mention.text.split())
    if filled is None:
        return Phrase("score.illegal_moves", labels=mention.text)
    spelled = puzzle.family.exam().spell(puzzle, filled)
    return spelled or Phrase("score.no_shape", labels=mention.text)


def _accuracy(outcomes: Sequence[bool]) -> dict[str, Any]:
    """The share that is right, with Wilson's 95% interval, which also suits small samples."""
    right, total = sum(outcomes), len(outcomes)
    middle = (right + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    interval = [abs(round(middle + side * half, 4)) for side in (-1, 1)]
    return {"right": right, "total": total, "accuracy": right / total, "interval": interval}
