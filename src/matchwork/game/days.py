"""The days whose daily puzzle was won: a calendar, and a run."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from itertools import count
from typing import Literal

Days = Mapping[str, bool]
"""For each date whose puzzle was won, whether that was on the day itself."""
DayState = Literal["won", "late", "open", "future"]

_WEEKS_SHOWN = 5


def playable_day(day: str | None, today: str) -> str:
    """The day that was asked for; or today, if that is in the future or no date."""
    with suppress(ValueError):
        return min(date.fromisoformat(day or "").isoformat(), today)
    return today


def run(days: Days, today: str) -> int:
    """How many dailies in a row were won on their own day. Today's may still be open."""
    last = date.fromisoformat(today) - timedelta(0 if days.get(today) else 1)
    return next(n for n in count() if not days.get((last - timedelta(n)).isoformat()))


def calendar(days: Days, today: str) -> list[tuple[date, DayState]]:
    """Whole weeks from a Monday, this week last."""
    now = date.fromisoformat(today)
    first = now - timedelta(now.weekday(), weeks=_WEEKS_SHOWN - 1)

    def state(day: date) -> DayState:
        if (on_time := days.get(day.isoformat())) is not None:
            return "won" if on_time else "late"
        return "future" if day > now else "open"

    return [(day, state(day)) for day in (first + timedelta(n) for n in range(7 * _WEEKS_SHOWN))]
