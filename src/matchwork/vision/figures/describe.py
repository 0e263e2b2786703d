"""A figure that was read from a picture, in words."""

from matchwork.core.words import Words
from matchwork.vision.reading import FigureReading


def headline(seen: FigureReading, say: Words) -> str:
    return say(f"figure_picture.read_{seen.grid or 'outline'}", n=len(seen.figure or ()))


def sentences(seen: FigureReading, say: Words) -> list[str]:
    """What was read, and what is in doubt."""
    if not seen.figure:
        return [say("figure_picture.nothing")]
    said = [headline(seen, say)]
    if doubted := [name for name in seen.doubts if name in seen.figure]:
        said.append(say("figure_picture.doubted", sticks=" ".join(doubted)))
    if missed := [name for name in seen.doubts if name not in seen.figure]:
        said.append(say("figure_picture.missed", sticks=" ".join(missed)))
    return said if seen.sure else [*said, say("figure_picture.compare")]
