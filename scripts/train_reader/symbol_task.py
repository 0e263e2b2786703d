"""What the network for equations learns.

For each patch of 4 by 8 pixels it says whether a symbol's centre is near, where exactly, how high
a digit would be there, and which slots of that symbol hold a stick.
"""

import math
from random import Random

import numpy as np
import scenes
import torch
from network import LEAST_SCORE, Network
from torch import Tensor
from torch.nn import functional

from matchwork.families.row.glyphs import SLOTS

BATCH, FRESH, STEPS = 16, 4, 30_000
WIDTH, HEIGHT = 160, 80
ACROSS, DOWN = 4, 8
USUAL_HEIGHT = 32
OUTPUTS = 4 + len(SLOTS)

_X, _Y = np.meshgrid(np.arange(ACROSS / 2, WIDTH, ACROSS), np.arange(DOWN / 2, HEIGHT, DOWN))

scene = scenes.scene


class Model(Network):
    def __init__(self) -> None:
        super().__init__(context=(1, 5), outputs=2 * OUTPUTS, scores=2)

    def forward(self, pixels: Tensor) -> Tensor:
        pairs = super().forward(pixels)  # the left and the right half of each 8 by 8 pixels
        count, _, rows, columns = pairs.shape
        halves = pairs.reshape(count, OUTPUTS, 2, rows, columns).permute(0, 1, 3, 4, 2)
        return halves.reshape(count, OUTPUTS, rows, 2 * columns)

    def listed(self, pixels: Tensor, maps: Tensor) -> Tensor:
        """What `matchwork.vision.marks` reads."""
        odds = maps[:1]
        is_peak = odds >= functional.max_pool2d(odds[None], (3, 1), 1, (1, 0))[0]
        places = torch.nonzero((is_peak & (odds.sigmoid() > LEAST_SCORE))[0])
        rows, columns = places[:, 0], places[:, 1]
        found = maps.permute(1, 2, 0)[rows, columns]
        x = (columns + 0.5 + found[:, 1]) * ACROSS
        y = (rows + 0.5 + found[:, 2]) * DOWN
        head = torch.stack([found[:, 0].sigmoid(), x, y, found[:, 3].exp() * USUAL_HEIGHT], 1)
        return torch.cat([head, found[:, 4:]], 1)


def example(scene: scenes.Scene, rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """A crop of the scene in other colours, and what the network should say of it."""
    left, top = rng.randint(0, scenes.WIDTH - WIDTH), rng.randint(0, scenes.HEIGHT - HEIGHT)
    pixels = np.asarray(scene.picture.crop((left, top, left + WIDTH, top + HEIGHT)))
    corner = complex(left, top)
    labels = [one._replace(centre=one.centre - corner) for one in scene.labels]
    return scenes.recoloured(pixels, rng), targets(labels)


def targets(labels: list[scenes.Label]) -> np.ndarray:
    """The network's outputs, then two weights: for the score, and for the other outputs."""
    wanted = np.zeros((OUTPUTS + 2, *_X.shape), np.float32)
    borders, centres = np.zeros(_X.shape, int), np.zeros(_X.shape, bool)
    nearest, unknown = np.full(_X.shape, np.inf), np.zeros(_X.shape, bool)
    for slots, centre, height, reach in labels:
        dx, dy = centre.real - _X, centre.imag - _Y
        near = (abs(dx) < 6.5) & (abs(dy) < 10)
        first, last = centre - reach, centre + reach
        if min(first.real, first.imag, WIDTH - last.real, HEIGHT - last.imag) < -1.5:
            unknown |= (abs(dx) < reach.real + 5) & (abs(dy) < reach.imag + 6)  # cut off
            continue
        borders += near
        centres |= (abs(dx) < 2.8) & (abs(dy) < 5)
        own = near & (abs(dx) < nearest)
        nearest[own] = abs(dx)[own]
        wanted[1][own], wanted[2][own] = dx[own] / ACROSS, dy[own] / DOWN
        wanted[3][own] = math.log(height / USUAL_HEIGHT)
        wanted[4:OUTPUTS, own] = np.array([slot in slots for slot in SLOTS])[:, None]
    wanted[0] = centres
    # Just beside a centre either score will do, unless that is also beside the next symbol.
    wanted[-2] = centres | ((borders != 1) & ~unknown)
    wanted[-1] = np.where(centres, 1, 0.25 * (borders == 1))
    return wanted


def losses(said: Tensor, wanted: Tensor) -> Tensor:
    """For finding symbols, for placing them, and for their slots."""
    errors = functional.binary_cross_entropy_with_logits
    finding = errors(said[:, 0], wanted[:, 0], wanted[:, -2], reduction="sum")
    near = wanted[:, -1] > 0
    said, wanted = said.permute(0, 2, 3, 1)[near], wanted.permute(0, 2, 3, 1)[near]
    weight = wanted[:, -1:]
    misses = functional.smooth_l1_loss(said[:, 1:4], wanted[:, 1:4], reduction="none", beta=0.1)
    placing = (misses * weight * torch.tensor([0.5, 0.7, 2])).sum()
    slots = errors(said[:, 4:], wanted[:, 4:OUTPUTS], weight, reduction="sum")
    return torch.stack([finding, placing * 0.5, slots * 0.5]) / (BATCH * 6)
