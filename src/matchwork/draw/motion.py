"""An answer as a film: the sticks travel one after another, rest, and start again."""

from matchwork.core.scene import STICK_LENGTH, Scene, Stick
from matchwork.draw.shapes import flight

FRAME_SECONDS = 0.05
_FRAMES_BEFORE, _FRAMES_A_MOVE, _FRAMES_AFTER = 16, 20, 36


def resting(scene: Scene) -> list[Stick]:
    """What stays put: ghosts, and the sticks that never move."""
    return [stick for stick in scene.sticks if stick.role != "placed"]


def frames(scene: Scene) -> list[list[Stick]]:
    """Where the travelling sticks are in each frame."""
    count = _FRAMES_BEFORE + _FRAMES_A_MOVE * len(scene.journeys) + _FRAMES_AFTER
    return [
        [
            _traveller(*journey, (frame - _FRAMES_BEFORE) / _FRAMES_A_MOVE - rank, scene)
            for rank, journey in enumerate(scene.journeys)
        ]
        for frame in range(count)
    ]


def _traveller(source: Stick | None, target: Stick | None, progress: float, scene: Scene) -> Stick:
    # An added stick comes from above the picture, and a removed one goes there.
    start, end = (
        stick or other._replace(y=-STICK_LENGTH)
        for stick, other in ((source, target or source), (target, source or target))
        if other
    )
    progress = min(max(progress, 0), 1)
    eased = progress * progress * (3 - 2 * progress)
    x, y = flight(start[:2], end[:2], eased, scene.height)
    if source and target:
        y = min(max(y, STICK_LENGTH / 2), scene.height - STICK_LENGTH / 2)
    return start._replace(
        x=x, y=y, angle=start.angle + (end.angle - start.angle) * eased, role="resting"
    )
