"""Which way up the picture is, and which of its equations is the one to read."""

import cmath
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from matchwork.vision.crops import Look, zooms
from matchwork.vision.passages import Passage, passages
from matchwork.vision.reading import Reading
from matchwork.vision.rows import Row, are_alike
from matchwork.vision.search import close_look, confirmed, scan
from matchwork.vision.spelling import likeliest

_UPRIGHT = 1
_SCANS = (
    (_UPRIGHT, 400_000, None),
    (1j, 400_000, None),
    (cmath.rect(1, 0.65), 100_000, None),
    (cmath.rect(1, -0.65), 100_000, None),
    (_UPRIGHT, 1_100_000, 1),
)
"""Tried until an equation is found: a direction, the largest crop's pixels, and how many sizes."""
_CONVINCING = 4
_CLEARLY_BETTER = 1.5
"""A difference in cost that settles which way round a row is read."""


async def read(width: int, height: int, look: Look) -> Reading:
    """What a picture of that size shows. Only `look` touches its pixels."""
    size, best = complex(width, height), list[Passage]()
    for direction, pixels, sizes in _SCANS:
        glimpses = await scan(size, direction, islice(zooms(size, pixels), sizes), look)
        found = await _either_way(await confirmed(glimpses, look), direction, look)
        found = [one for one in found if not _may_be_scenery(one, min(width, height))]
        if _merit(found) > _merit(best) + _CLEARLY_BETTER * bool(best):
            best = found
        if any(one.is_equation for one in best) and _merit(best) > _CONVINCING:
            break
    return _reading(best)


def _may_be_scenery(passage: Passage, side: int) -> bool:
    """A frame looks like 0, 1 or 11. Icons look like other plain numbers, but are seldom large."""
    text = passage.spelling.text
    is_plain = len(set(text)) == 1 and (len(text) == 1 or text[0] in "01")
    return text in ("0", "1", "11") or (is_plain and passage.height < side / 4)


async def _either_way(rows: Sequence[Row], direction: complex, look: Look) -> list[Passage]:
    """The rows as they were found or turned half round, whichever reads better."""
    found = passages(rows)
    is_upright = direction.real > 0.5
    if is_upright:
        if any(one.is_equation and one.spelling.cost < _CLEARLY_BETTER for one in found):
            return found
        rows = [row for row in rows if "=" in likeliest(row.marks).text]
    backwards = (Row(row.marks[::-1], -row.direction) for row in rows)
    turned = passages([row for one in backwards if (row := await close_look(one, look))])
    lead = _merit(turned) - _merit(found)
    if is_upright:
        is_clean = any(one.is_equation and not one.spelling.doubts for one in turned)
        return turned if is_clean and lead > _CLEARLY_BETTER else found
    if abs(lead) > _CLEARLY_BETTER or not (found and turned):
        return turned if lead > 0 else found
    # Either way will do, as for 9+6=5 and 5=9+6. Most puzzles have the sum on the left.
    chosen, other = sorted((found, turned), key=lambda way: -way[0].spelling.text.find("="))
    return [one._replace(spelling=one.spelling.against(other[-1].spelling.text)) for one in chosen]


def _merit(found: Sequence[Passage]) -> float:
    """About how many symbols the best passage explains. An equation counts for more."""
    merits = (len(one.spelling.text) - one.spelling.cost + 2 * one.is_equation for one in found)
    return max(merits, default=0)


def _reading(found: Sequence[Passage]) -> Reading:
    """Of the largest equations the first is read; a number only if there is no equation."""
    rivals = [one for one in found if one.is_equation] or found
    if not rivals:
        return Reading()
    largest = max(one.height for one in rivals)
    by_text: dict[str, Reading] = {}
    for one in sorted(rivals, key=lambda one: not are_alike(one.height, largest)):
        by_text.setdefault(one.spelling.text, _alone(one))
    first, *others = by_text.values()
    return replace(first, sure=first.sure and not others, others=tuple(others))


def _alone(passage: Passage) -> Reading:
    spelling = passage.spelling
    if passage.is_equation:
        return Reading(spelling.text, spelling.shapes, not spelling.doubts, spelling.doubts)
    return Reading(None, spelling.shapes, False, spelling.doubts, number=spelling.text)
