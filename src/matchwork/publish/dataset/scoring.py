"""Replies against a data set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from matchwork.core import describe
from matchwork.core.errors import NotationError
from matchwork.core.parts import Mention
from matchwork.core.puzzle import Puzzle
from matchwork.core.result import Check
from matchwork.core.solving import check
from matchwork.core.words import Phrase
from matchwork.publish.dataset.labels import labelled, replayed
from matchwork.publish.dataset.replies import final_answers

GROUPINGS = ("level", "task", "family", "style")
_Z = NormalDist().inv_cdf(0.975)


class ExamQuestion(NamedTuple):
    puzzle: Puzzle
    with_labels: bool
    groups: dict[str, str]
    """Its value for each of the GROUPINGS."""

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "ExamQuestion":
        puzzle = Puzzle.from_json(record)
        task = f"{puzzle.action} {describe.sticks(puzzle)}"
        values = record.get("level"), task, puzzle.family.name, record.get("style")
        groups = dict(zip(GROUPINGS, map(str, values), strict=True))
        return cls(puzzle, bool(record.get("labelled")), groups)


class MarkedReply(NamedTuple):
    check: Check
    answer: str | None = None
    """The answer that was found in the reply."""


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
        return MarkedReply(
            Check(Phrase("score.unreadable", cause=Phrase(error.code, **error.facts))), text
        )


def _spelled(puzzle: Puzzle, mention: Mention) -> str | Phrase:
    """What `check` can judge, or why there is no such thing."""
    if not mention.by_label:
        return mention.text
    filled = replayed(puzzle, labelled(puzzle)[1], mention.text.split())
    if filled is None:
        return Phrase("score.illegal_moves", labels=mention.text)
    return puzzle.family.exam().spell(puzzle, filled) or Phrase(
        "score.no_shape", labels=mention.text
    )


def accuracy(marks: Iterable[MarkedReply]) -> dict[str, Any]:
    """The share that is right, with Wilson's 95% interval, which also suits small samples."""
    outcomes = [one.check.ok for one in marks]
    right, total = sum(outcomes), len(outcomes)
    middle = (right + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    interval = [abs(round(middle + side * half, 4)) for side in (-1, 1)]
    return {"right": right, "total": total, "accuracy": right / total, "interval": interval}


def summary(
    questions: Mapping[str, ExamQuestion], marks: Mapping[str, MarkedReply]
) -> dict[str, Any]:
    report = accuracy(marks.values())
    for grouping in GROUPINGS:
        groups = defaultdict(list)
        for name, question in questions.items():
            groups[question.groups[grouping]].append(marks[name])
        report[f"by_{grouping}"] = {value: accuracy(groups[value]) for value in sorted(groups)}
    failures = Counter(one.check.reason for one in marks.values() if not one.check)
    return report | {"failures": dict(failures.most_common())}
