"""Finds the final answers in a model's reply.

Of all the answers that it mentions, those count that it sets apart most plainly: after "final
answer", else in a box, else after "the answer is", else in bold or as a formula, else any. One
that it takes back is dropped. One that it offers besides, as with "or", counts too. What counts is
decided without a look at which are right.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from matchwork.core.exam import Mention
from matchwork.core.puzzle import Puzzle
from matchwork.publish.dataset import cues
from matchwork.publish.dataset.markup import Span, plain

_LABEL = re.compile(r"(?<![0-9A-Za-z])([A-Z]{1,2})_?([0-9]{1,3})(?![0-9A-Za-z])")
_NEAR = 60
"""Characters within which a word bears on a mention."""


def final_answers(puzzle: Puzzle, reply: str, with_labels: bool) -> list[Mention]:
    """None, one, or several guesses. The text of moves by label is the labels, with spaces."""
    return _Reply(puzzle, reply, with_labels).final_answers()


class _Reply:
    def __init__(self, puzzle: Puzzle, reply: str, with_labels: bool) -> None:
        self._text, self._boxes, self._stressed = plain(reply)
        found = list(puzzle.family.exam().mentions(puzzle, self._text))
        if with_labels:
            found += self._moves(found, in_passing=puzzle.family.exam().takes_text)
        self._found = sorted(one for one in found if not self._is_denied(one))
        self._starts = [one.start for one in self._found]
        self._ends = [one.end for one in self._found]

    def final_answers(self) -> list[Mention]:
        chosen = next((tier for tier in self._tiers() if tier), [])
        if not chosen or self._gives_up(after=chosen[-1].end):
            return []
        if self._ends_otherwise(after=chosen[-1].end):
            return []
        kept = [one for one, after in pairwise(chosen) if not self._is_taken_back(one, after)]
        return list({one.text: one for one in self._with_offers([*kept, chosen[-1]])}.values())

    def _tiers(self) -> Iterator[list[Mention]]:
        yield self._announced(cues.FINAL)
        yield self._within(*self._boxes)
        yield self._announced(cues.ANSWER)
        yield _meant(stressed := self._within(*self._stressed))
        yield _meant(self._found)
        yield stressed[-1:] or self._found[-1:]

    def _within(self, *spans: Span) -> list[Mention]:
        runs = (range(bisect_right(self._ends, a), bisect_left(self._starts, b)) for a, b in spans)
        return [self._found[at] for at in sorted({at for run in runs for at in run})]

    def _announced(self, cue: re.Pattern[str]) -> list[Mention]:
        """What follows the cue directly; if nothing ever does, what is in its sentence."""
        direct, loose, boxed = set[Mention](), set[Mention](), set(self._within(*self._boxes))
        for said in cue.finditer(self._text):
            start = self._end_of(cues.LEAD_IN.match(self._text, said.end()))
            sentence = self._within((start, self._sentence_end(start)))
            if sentence and sentence[0].start <= start:
                direct.update(sentence[:1] + _meant(sentence) * _is_restated(sentence[0]))
            loose.update(boxed.intersection(sentence) or _meant(sentence) or sentence[-1:])
        return sorted(direct or loose)

    def _moves(self, others: list[Mention], in_passing: bool) -> list[Mention]:
        """Each run of labels, as one mention of moves."""
        runs, stops = list[list[re.Match[str]]](), [one.start for one in others]
        for label in _LABEL.finditer(self._text):
            if not runs or self._parts_runs(runs[-1][-1].end(), label.start(), stops):
                runs.append([])
            runs[-1].append(label)
        moves = []
        for run in runs:
            labels = "".join(f"{label[1]}{label[2]} " for label in run)
            once = labels[: (labels * 2).index(labels, 1)].strip()  # they may be said twice
            moves.append(Mention(run[0].start(), run[-1].end(), once, in_passing, by_label=True))
        return moves

    def _parts_runs(self, start: int, end: int, stops: list[int]) -> bool:
        link = self._text[start:end]
        if len(link) > _NEAR or bisect_left(stops, start) < bisect_left(stops, end):
            return True
        if any(cue.search(link) for cue in (cues.OFFER, cues.RETRACTION, cues.ANSWER, cues.FINAL)):
            return True
        spans = self._boxes + self._stressed * (self._sentence_end(start) < end)
        was_apart, is_apart = (any(a <= at < b for a, b in spans) for at in (start - 1, end))
        return was_apart != is_apart

    def _is_denied(self, one: Mention) -> bool:
        before = self._text[max(0, one.start - len("if not  ")) : one.start]
        return bool(cues.NOT.search(before) or cues.DENIAL.match(self._text, one.end))

    def _gives_up(self, after: int) -> bool:
        said = (one.end() for cue in (cues.FINAL, cues.ANSWER) for one in cue.finditer(self._text))
        starts = [self._end_of(cues.LEAD_IN.match(self._text, end)) for end in said]
        starts += [start for start, _ in self._boxes]
        return any(cues.GIVES_UP.match(self._text, start) for start in starts if start > after)

    def _ends_otherwise(self, after: int) -> bool:
        """Whether it goes on to set apart a number that is no answer at all."""
        said = cues.FINAL.finditer(self._text, after)
        starts = [self._end_of(cues.LEAD_IN.match(self._text, one.end())) for one in said]
        starts += [start for start, _ in self._boxes if start > after]
        unread = (at for at in starts if not self._within((at, self._sentence_end(at))))
        return not self._within(*self._boxes) and any(
            self._text[at : at + 1].isdigit() for at in unread
        )

    def _is_taken_back(self, one: Mention, after: Mention) -> bool:
        link = self._text[one.end : after.start]
        if _is_restated(one) and not cues.LISTING.fullmatch(link):
            return True  # as in "6+4=4 becomes 8-4=4"
        return bool(cues.RETRACTION.search(link)) and not cues.OFFER.search(link[-_NEAR:])

    def _with_offers(self, chosen: list[Mention]) -> list[Mention]:
        """The chosen mentions, and those listed beside one or offered after it."""
        counting = set(chosen)
        links = [(a, b, self._text[a.end : b.start]) for a, b in pairwise(self._found)]
        for one, after, link in links:
            listed = cues.LISTING.fullmatch(link) or all(map(self._is_list_item, (one, after)))
            remark = self._text[after.end : self._sentence_end(after.end)][:_NEAR]
            lead = self._text[max(chosen[0].end, min(one.end, after.start - _NEAR)) : after.start]
            besides = listed or cues.OFFER.search(lead) or cues.OFFER.search(remark)
            later = after.start > chosen[0].start and not after.in_passing
            if (besides and later) or (one in counting and _is_or(link)):
                counting.add(after)
        for one, after, link in reversed(links):
            after_comma = "," in link and cues.LISTING.fullmatch(link) and not one.in_passing
            if after in counting and (after_comma or _is_or(link)):
                counting.add(one)
        return sorted(counting)

    def _is_list_item(self, one: Mention) -> bool:
        return bool(cues.LIST_ITEM.match(self._text, self._text.rfind("\n", 0, one.start) + 1))

    def _sentence_end(self, start: int) -> int:
        return self._end_of(cues.SENTENCE_END.search(self._text, start, start + 10 * _NEAR))

    def _end_of(self, match: re.Match[str] | None) -> int:
        return match.end() if match else len(self._text)


def _meant(mentions: list[Mention]) -> list[Mention]:
    return [one for one in mentions if not one.in_passing]


def _is_restated(one: Mention) -> bool:
    return one.in_passing and not one.by_label


def _is_or(link: str) -> bool:
    return len(link) <= _NEAR / 2 and bool(cues.OR.search(link))
