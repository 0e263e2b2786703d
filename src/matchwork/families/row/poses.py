"""Where the stick in each slot lies.

The unit is the side of a digit: a digit is 1 wide and 2 high. `x` runs from the middle of the
cell, `y` down from its top. A slot has a second pose where its glyph needs one to look right.
"""

from typing import NamedTuple

from matchwork.core.scene import LEFT, UP


class Pose(NamedTuple):
    x: float
    y: float
    angle: float
    """Where the head points, in degrees clockwise from straight up."""


POSES = {
    "a": Pose(0, 0, LEFT),
    "b": Pose(0.5, 0.5, UP),
    "c": Pose(0.5, 1.5, UP),
    "d": Pose(0, 2, LEFT),
    "e": Pose(-0.5, 1.5, UP),
    "f": Pose(-0.5, 0.5, UP),
    "g": Pose(0, 1, LEFT),
    "v": Pose(0, 1, UP),
    "r": Pose(0, 1, 28),
    "l": Pose(0, 1, -28),
    "g of =": Pose(0, 0.8, LEFT),
    "h": Pose(0, 1.2, LEFT),
    "r of *": Pose(0, 1, 45),
    "l of *": Pose(0, 1, -45),
    "k": Pose(-0.16, 0.8, 42),
    "g of 4": Pose(-0.02, 1.22, LEFT),
    "v of 4": Pose(0.24, 1.06, UP),
    "l of V": Pose(-0.2, 1, -20),
    "w": Pose(0.2, 1, 20),
    "v of L": Pose(-0.46, 1, UP),
    "d of L": Pose(0.05, 1.4, -LEFT),
    "a of C": Pose(0.05, 0.6, -LEFT),
}
