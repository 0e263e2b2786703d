"""The score of a set of replies, as JSON."""

from collections.abc import Mapping
from typing import Any

from matchwork.publish.dataset.reading import Replies, read_questions, read_replies
from matchwork.publish.dataset.scoring import ExamQuestion, MarkedReply, mark, summary
from matchwork.publish.supply import Progress
from matchwork.storage.files import FilePath


def score(
    folder: FilePath, replies: FilePath | Mapping[str, str | None], lang: str = "en"
) -> dict[str, Any]:
    """The last line of `matchwork score --json`, with the lines before it as `marks`."""
    return report(read_questions(folder), read_replies(replies), lang)


def report(
    questions: Mapping[str, ExamQuestion],
    replies: Replies,
    lang: str,
    progress: Progress = lambda done: None,
) -> dict[str, Any]:
    marks: dict[str, MarkedReply] = {}
    for name, question in questions.items():
        marks[name] = mark(question, replies.texts.get(name))
        progress(len(marks))
    return summary(questions, marks) | {
        "missing": [name for name in questions if name not in replies.texts],
        "repeated": replies.repeated,
        "unknown": [name for name in replies.texts if name not in questions],
        "bad_lines": [line for line, _ in replies.errors],
        "marks": [_as_json(name, one, lang) for name, one in marks.items()],
    }


def _as_json(name: str, marked: MarkedReply, lang: str) -> dict[str, Any]:
    checked, answer = marked
    why = {"reason": checked.reason, "message": checked.message(lang)}
    return {"id": name, "ok": checked.ok, "answer": answer, **why}
