"""The well-known outlines, each with its usual task."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from matchwork.families.outlines.fitting import Motion
from matchwork.families.outlines.geometry import Outline, outline_of
from matchwork.families.outlines.search import motions_onto


class Classic(NamedTuple):
    name: str
    """Also names its entries in the catalogue."""
    other_names: str
    sticks: str
    moves: int
    into: str
    dot: str | None = None
    eyes: tuple[complex, ...] = ()


_PIG_BODY = "0,0@0 1,0@0 0,0@90 2,0@90 0,1@0 1,1@0 0,1@75 0,1@105 2,1@75 2,1@105 2.707,-0.707@135"
PIG_LOOKING_BACK = Classic(
    "pig", "", f"{_PIG_BODY} 0,0@30 0.866,0.5@150", 2, "", eyes=(0.3 + 0.42j,)
)

CLASSICS = (
    Classic(
        "fish",
        "goldfish 鱼 小鱼 金鱼",
        "0,0@45 0.707,0.707@45 0.707,-0.707@135 1.414,-1.414@135 "
        "0.707,-0.707@45 1.414,0@45 1.414,0@135 2.121,-0.707@135",
        3,
        "turned",
        eyes=(0.48 - 0.1j,),
    ),
    Classic(
        "glass",
        "cherry wineglass cocktail 杯 杯子 酒杯 高脚杯 樱桃",
        "0,0@90 0,1@0 1,0@90 0.5,1@90",
        2,
        "same",
        dot="0.5,0.5",
    ),
    Classic(
        "house",
        "房子 小房子 房屋",
        "0,0@90 1,0@90 2,0@90 0,1@0 1,1@0 1,0@0 "
        "0.5,-0.866@120 0.5,-0.866@60 0.5,-0.866@0 1.5,-0.866@60",
        2,
        "mirrored",
    ),
    Classic(
        "giraffe",
        "donkey horse 长颈鹿 驴 小马",
        "0,0@0 0,0@90 1,0@90 -0.707,-0.707@45 -0.707,-0.707@135",
        1,
        "other",
        eyes=(-0.707 - 0.48j,),
    ),
    Classic("chair", "椅子", "0,0@90 0,1@90 0,1@0 1,1@90 0,1.5@0", 2, "turned"),
    Classic(
        "crab",
        "crayfish 螃蟹 蟹",
        "0,0@45 0,0@135 -0.707,0.707@45 0.707,0.707@135 -1.414,0@45 1.414,0@135 "
        "-0.707,-0.707@135 0.707,-0.707@45 -1.414,0@135 1.414,0@45",
        3,
        "turned",
        eyes=(-0.14 + 0.45j, 0.14 + 0.45j),
    ),
    Classic(
        "pig",
        "猪 小猪",
        f"{_PIG_BODY} 0,0@150 -0.866,0.5@30",
        2,
        PIG_LOOKING_BACK.sticks,
        eyes=(-0.3 + 0.42j,),
    ),
)
_BY_NAME = {name: one for one in CLASSICS for name in (one.name, *one.other_names.split())}


def named(typed: str) -> Classic | None:
    words = [word for word in typed.lower().split() if word not in ("a", "the")]
    return _BY_NAME.get("".join(words))


@lru_cache(maxsize=64)
def recognised(sticks: Outline) -> tuple[Classic, Motion] | None:
    """The classic that these sticks are, and how it came to lie there: upright, if it may be."""

    def ways() -> Iterator[tuple[Classic, Motion]]:
        for classic in (*CLASSICS, PIG_LOOKING_BACK):
            for motion in motions_onto(outline_of(classic.sticks), sticks):
                yield classic, motion

    return min(ways(), key=lambda way: (way[1].of(0) - way[1].of(1j)).imag, default=None)
