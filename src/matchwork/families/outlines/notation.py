"""Outlines as text: a classic's name, or sticks such as `0.5,-1@60`."""

import re
from typing import Any

from matchwork.core.errors import NotationError, OptionError
from matchwork.core.words import Listing, Phrase
from matchwork.families.outlines.classics import CLASSICS, named
from matchwork.families.outlines.geometry import (
    PLANE,
    WAYS,
    Index,
    Outline,
    Segment,
    outline_of,
    written,
)
from matchwork.families.plane.notation import (
    StickNames,
    plain,
    require_short,
    require_within_limits,
)
from matchwork.families.plane.sticks import Change, names

_NUMBER = r"([-−+]?(?:\d{1,9}(?:\.\d{1,30})?|\.\d{1,30})(?:e-\d{1,3})?)"
_STICK = re.compile(rf"\(?{_NUMBER}\s*,\s*{_NUMBER}\)?\s*@\s*{_NUMBER}(?!\.?\d)°?")
_DOT = re.compile(rf"[(\[]?\s*{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}\s*[)\]]?")
_LISTS_STICKS = re.compile(r"[\d)]\s*[@＠]")
_KNOWN_NAMES = Listing([Phrase(f"outline.called_{one.name}") for one in CLASSICS])


def implied_keywords(typed: str) -> dict[str, Any]:
    """The goal, if the text is meant as an outline; and for a classic, its usual task."""
    if classic := named(typed):
        return {"goal": "outline", "moves": classic.moves, "into": classic.into, "dot": classic.dot}
    return {"goal": "outline"} if _LISTS_STICKS.search(typed) else {}


def parse(typed: str) -> Outline:
    """Raises NotationError rather than guess."""
    require_short(typed)
    if classic := named(typed):
        return outline_of(classic.sticks)
    if not any(map(str.isdigit, typed)):
        code = "outline.unknown" if typed.strip() else "outline.empty"
        raise NotationError(code, typed, names=_KNOWN_NAMES)
    sticks = _names(Index()).sticks(typed)
    require_within_limits(sticks, (end for stick in sticks for end in PLANE.span(stick)))
    return sticks


def parse_answer(typed: str, start: Outline) -> Change | Outline:
    """The sticks lifted and placed, or just sticks. Those of the puzzle get the puzzle's names."""
    return _names(Index(sorted(start))).answer(typed)


def normal_into(typed: str) -> str:
    if (word := typed.strip().lower()) in WAYS:
        return word
    if not named(typed) and not _LISTS_STICKS.search(typed):
        raise OptionError("outline.bad_into", value=typed[:40], names=_KNOWN_NAMES)
    try:
        return names(parse(typed))
    except NotationError as error:  # its position would be taken for one in the puzzle
        raise OptionError("outline.in_into", fault=Phrase(error.code, **error.facts)) from error


def normal_dot(typed: str) -> str:
    if not (dot := _DOT.fullmatch(plain(typed).strip())):
        raise OptionError("outline.bad_dot", value=typed[:40])
    return ",".join(map(written, _numbers(dot)))


def _numbers(found: re.Match[str]) -> list[float]:
    return [float(number.replace("−", "-")) for number in found.groups()]


def _names(known: Index) -> StickNames:
    def segment(stick: re.Match[str], typed: str) -> Segment:
        x, y, angle = _numbers(stick)
        return known.known_as(Segment.leaving(complex(x, y), angle))

    return StickNames(_STICK, segment, "0.5,-1@60")
