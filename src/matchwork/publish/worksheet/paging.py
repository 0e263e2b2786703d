"""Rows of cards on as few pages as will hold them, each page about as full as the others."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from matchwork.publish.worksheet.cards import Card
from matchwork.publish.worksheet.flow import Flow

_MOST_STRETCH = 26


def pour_cards(page: Flow, cards: Sequence[Card]) -> None:
    rows = [cards[at : at + page.columns] for at in range(0, len(cards), page.columns)]
    least = [max(card.least_height for card in row) for row in rows]
    while rows:
        if least[0] > page.room:
            page.new_page()
        taken = _fair_share(least, page.room, page.height)
        most = [max(card.most_height for card in row) for row in rows[:taken]]
        for row, height in zip(rows, _grown(least[:taken], most, page.room), strict=False):
            page.across(*(card.framed(height) for card in row))
        del rows[:taken], least[:taken]
        if rows:
            page.new_page()


def _fitting(heights: Sequence[float], room: float) -> int:
    return max(1, bisect_right(list(accumulate(heights)), room))


def _pages_for(heights: Sequence[float], page_height: float) -> int:
    pages = 0
    while heights:
        pages, heights = pages + 1, heights[_fitting(heights, page_height) :]
    return pages


def _fair_share(heights: Sequence[float], room: float, page_height: float) -> int:
    """How many rows go in this room: near its share of them all, but costing no further page."""
    most = _fitting(heights, room)
    later = _pages_for(heights[most:], page_height)
    share = sum(heights) * room / (room + later * page_height)
    counts = (n for n in range(most, 0, -1) if _pages_for(heights[n:], page_height) == later)
    return min(counts, key=lambda n: abs(sum(heights[:n]) - share))


def _grown(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Heights that use the room: first for larger pictures, and then for more space to write."""
    wishes = [max(0, high - low) for low, high in zip(least, most, strict=True)]
    spare = max(0, room - sum(least))
    granted = min(1, spare / (sum(wishes) or 1))
    stretch = min(_MOST_STRETCH, (spare - granted * sum(wishes)) / len(least))
    return [low + granted * wish + stretch for low, wish in zip(least, wishes, strict=True)]
