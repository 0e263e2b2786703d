"""The bank's entries and reports, in words."""

from matchwork.core import describe
from matchwork.core.task import MOST_MOVES_TRIED
from matchwork.core.words import Words
from matchwork.storage.bank.entry import Entry
from matchwork.storage.bank.importing import ImportReport
from matchwork.storage.lists import Written
from matchwork.storage.lists.comments import spelled_rules


def entry(kept: Entry, say: Words) -> str:
    if not kept.graded:
        return say("bank.not_graded")
    solved = kept.puzzle.family.wording.solved.key
    remarks = {solved: kept.already_true, "bank.no_answer": kept.solvable is False}
    parts = [say(key) for key, applies in remarks.items() if applies]
    return say.listing(filter(None, [describe.summary(kept.puzzle, kept.level, say), *parts]))


def rules(kept: Entry) -> str:
    """The options that differ from their defaults, such as "ops=+- max_number=20"."""
    return " ".join(f"{name}={value}" for name, value in spelled_rules(kept.puzzle))


def added(kept: Entry, new: bool, counted: bool, say: Words) -> str:
    """The message that a puzzle is in the bank now, and whether it can be solved."""
    state = {True: "solvable", False: "unsolvable", None: "unknown"}[kept.solvable]
    tried = (
        describe.count(kept.puzzle)
        if counted or kept.solvable
        else say("bank.any_count", most=MOST_MOVES_TRIED)
    )
    family = kept.puzzle.family
    truth = family.wording.standing(kept.puzzle, say)
    if kept.already_true and not truth:  # a number's own verdict says more than its sticks do
        truth = say("bank.as_it_lies", state=family.wording.solved)
    sentence = say(
        "bank.added" if new else "bank.known",
        equation=family.title(kept.puzzle, say),
        truth=truth,
        state=say(f"bank.{state}", count=tried),
    )
    return sentence.replace("  ", " ")  # a family may have nothing to say of its sticks


def imported(report: ImportReport, say: Words) -> str:
    counts = {"known": len(report.already_there), "skipped": len(report.skipped)}
    return say("bank.imported", added=report.added, **counts)


def export_notes(written: Written, say: Words) -> list[str]:
    """Sentences on what an export did not keep."""
    left_out = [say("bank.left_out", n=written.left_out)] if written.left_out else []
    return left_out + [say("bank.lossy")] * written.lossy
