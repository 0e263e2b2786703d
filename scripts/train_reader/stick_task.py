"""What the network for figures learns.

For each patch of 8 by 8 pixels and each of four rough directions, it says whether the middle of
such a stick is near, where exactly, how the stick is turned, and how long it is. So two sticks
may cross at their middles.
"""

import cmath
import math
from random import Random

import figure_scenes
import numpy as np
import scenes
import torch
from layout import Ends
from network import LEAST_SCORE, Network
from torch import Tensor, nn
from torch.nn import functional

BATCH, FRESH, STEPS = 8, 2, 6500
SIDE, PATCH = 128, 8
USUAL_LENGTH = 32
DIRECTIONS, OUTPUTS = 4, 5
TURN = math.pi / DIRECTIONS

_ANGLE, _Y, _X = np.meshgrid(
    np.arange(DIRECTIONS) * TURN, *[np.arange(PATCH / 2, SIDE, PATCH)] * 2, indexing="ij"
)

scene = figure_scenes.scene


class Model(Network):
    def __init__(self) -> None:
        super().__init__(context=(3, 3), outputs=OUTPUTS * DIRECTIONS, scores=DIRECTIONS)

    def forward(self, pixels: Tensor) -> Tensor:
        maps = super().forward(pixels)
        count, _, rows, columns = maps.shape
        return maps.reshape(count, OUTPUTS, DIRECTIONS, rows, columns)


class Finder(nn.Module):
    """From RGBA bytes, as a canvas has them, to the list that `vision.figures.sighting` reads."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixels: Tensor) -> Tensor:
        maps = self.model(pixels.float().permute(2, 0, 1)[None, :3])[0]
        places = torch.nonzero(maps[0].sigmoid() > LEAST_SCORE)
        ways, rows, columns = places[:, 0], places[:, 1], places[:, 2]
        found = maps.permute(1, 2, 3, 0)[ways, rows, columns]
        x = (columns + 0.5 + found[:, 1]) * PATCH
        y = (rows + 0.5 + found[:, 2]) * PATCH
        angle, length = (ways + found[:, 3]) * TURN, found[:, 4].exp() * USUAL_LENGTH
        return torch.stack([found[:, 0].sigmoid(), x, y, angle, length], 1)


def example(scene: figure_scenes.Scene, rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """A crop of the scene, turned or mirrored, and what the network should say of it."""
    left, top = (rng.randint(0, figure_scenes.SIDE - SIDE) for _ in range(2))
    pixels = np.asarray(scene.picture.crop((left, top, left + SIDE, top + SIDE)))
    ends = np.array(scene.labels, complex) - complex(left, top)
    if rng.random() < 0.5:
        pixels, ends = pixels[:, ::-1], SIDE - ends.conj()
    if rng.random() < 0.5:
        pixels, ends = pixels[::-1], SIDE * 1j + ends.conj()
    if rng.random() < 0.5:
        pixels, ends = pixels.transpose(1, 0, 2), ends.conj() * 1j
    return np.ascontiguousarray(scenes.recoloured(pixels, rng)), targets(ends.tolist())


def targets(labels: list[Ends]) -> np.ndarray:
    """The network's outputs, then two weights: for the score, and for the other outputs."""
    wanted = np.zeros((OUTPUTS + 2, *_X.shape), np.float32)
    nearest, unknown = np.full(_X.shape, np.inf), np.zeros(_X.shape, bool)
    for tail, tip in labels:
        middle = (tail + tip) / 2
        dx, dy = (middle.real - _X) / PATCH, (middle.imag - _Y) / PATCH
        turn = ((cmath.phase(tip - tail) - _ANGLE + math.pi / 2) % math.pi - math.pi / 2) / TURN
        distance = np.maximum(np.maximum(abs(dx), abs(dy)), abs(turn) * 1.15)
        if not all(-1 < part < SIDE + 1 for end in (tail, tip) for part in (end.real, end.imag)):
            unknown |= distance < 1.5  # cut off
            continue
        own = (distance < 1) & (distance < nearest)
        nearest[own] = distance[own]
        wanted[1][own], wanted[2][own], wanted[3][own] = dx[own], dy[own], turn[own]
        wanted[4][own] = math.log(abs(tip - tail) / USUAL_LENGTH)
    centres, near = nearest < 0.66, nearest < 1
    wanted[0] = centres
    wanted[-2] = centres | ~(near | unknown)  # just beside a centre either score will do
    wanted[-1] = np.where(centres, 1, 0.4 * near)
    return wanted


def losses(said: Tensor, wanted: Tensor) -> Tensor:
    """For finding sticks, for placing them, and for their angles and lengths."""
    errors = functional.binary_cross_entropy_with_logits
    finding = errors(said[:, 0], wanted[:, 0], wanted[:, -2], reduction="sum")
    misses = functional.smooth_l1_loss(
        said[:, 1:], wanted[:, 1:OUTPUTS], reduction="none", beta=0.05
    )
    x, y, turn, length = (misses * wanted[:, -1:]).sum((0, 2, 3, 4))
    return torch.stack([finding, (x + y) * 0.5, turn + length * 1.5]) / (BATCH * 20)
