"""The rules of a whole sheet, each said once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from matchwork.core.result import Result
from matchwork.core.words import Words


def rule_lines(results: Sequence[Result], say: Words) -> Iterator[str]:
    """The lines that state a sheet's rules.

    A rule that one puzzle needs is stated for all puzzles with the same rules and symbols, so as
    not to point to its answer. A rule that holds for only some puzzles names them.
    """
    kinds = [(r.puzzle.rules, *r.puzzle.family.pictures.legend(r.puzzle)) for r in results]
    holds_under: dict[str, set[object]] = defaultdict(set)
    for result, kind in zip(results, kinds, strict=True):
        for sentence in result.puzzle.family.wording.limits(result, say):
            holds_under[sentence].add(kind)
    lines: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for sentence, among in holds_under.items():
        ranks = (rank for rank, kind in enumerate(kinds, 1) if kind in among)
        lines[tuple(ranks)].append(sentence)
    for numbers, sentences in sorted(lines.items(), key=lambda line: -len(line[0])):
        text = say.sentences(sentences)
        if len(numbers) < len(results):
            text = say("sheet.only_in", n=len(numbers), numbers=_runs(numbers, say), rules=text)
        yield text


def _runs(numbers: Sequence[int], say: Words) -> str:
    """Such as "1–4, 7"."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return say.listing(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
