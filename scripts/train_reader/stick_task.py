"""What the network for figures learns.

For each patch of 8 by 8 pixels and each of four rough directions, it says whether the middle of
such a stick is near, where exactly, how the stick is turned, how long it is, and whether it is
hollow. So two sticks may cross at their middles.
"""

import math
from random import Random

import figure_scenes
import numpy as np
import scenes
import torch
from network import LEAST_SCORE, Network
from torch import Tensor
from torch.nn import functional

BATCH, FRESH, STEPS = 8, 2, 10_000
SIDE, PATCH = 128, 8
USUAL_LENGTH = 32
DIRECTIONS, OUTPUTS = 4, 6
TURN = math.pi / DIRECTIONS

_PLACES = np.arange(PATCH / 2, SIDE, PATCH)
_ANGLE, _Y, _X = np.ix_(np.arange(DIRECTIONS) * TURN, _PLACES, _PLACES)

scene = figure_scenes.scene


class Model(Network):
    def __init__(self) -> None:
        super().__init__(context=(3, 3), outputs=OUTPUTS * DIRECTIONS, scores=DIRECTIONS)

    def forward(self, pixels: Tensor) -> Tensor:
        maps = super().forward(pixels)
        count, _, rows, columns = maps.shape
        return maps.reshape(count, OUTPUTS, DIRECTIONS, rows, columns)

    def listed(self, pixels: Tensor, maps: Tensor) -> Tensor:
        """What `matchwork.vision.figures.sighting` reads."""
        places = torch.nonzero(maps[0].sigmoid() > LEAST_SCORE)
        ways, rows, columns = places[:, 0], places[:, 1], places[:, 2]
        found = maps.permute(1, 2, 3, 0)[ways, rows, columns]
        x = (columns + 0.5 + found[:, 1]) * PATCH
        y = (rows + 0.5 + found[:, 2]) * PATCH
        angle, length = (ways + found[:, 3]) * TURN, found[:, 4].exp() * USUAL_LENGTH
        score, hollow = found[:, 0].sigmoid(), found[:, 5].sigmoid()
        boldness = _boldness(pixels, x, y, angle, length)
        return torch.stack([score, x, y, angle, length, hollow, boldness], 1)


def _boldness(pixels: Tensor, *sticks: Tensor) -> Tensor:
    """By how many levels the colour changes across each stick, at three places along it.

    The network cannot say that, as it sees each pixel only against its surroundings.
    """
    x, y, angle, length = (one[:, None, None] for one in sticks)
    along = length * torch.tensor([-0.22, 0, 0.22])[:, None]
    across = length * torch.linspace(-0.15, 0.15, 13)
    columns = (x + along * angle.cos() - across * angle.sin()).long().clamp(0, pixels.size(1) - 1)
    rows = (y + along * angle.sin() + across * angle.cos()).long().clamp(0, pixels.size(0) - 1)
    colours = pixels[rows, columns]
    return (colours.amax(2) - colours.amin(2)).amax(2).mean(1)


def example(scene: figure_scenes.Scene, rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """A crop of the scene, turned or mirrored, and what the network should say of it."""
    left, top = (rng.randint(0, figure_scenes.SIDE - SIDE) for _ in range(2))
    pixels = np.asarray(scene.picture.crop((left, top, left + SIDE, top + SIDE)))
    ends = np.array([one.ends for one in scene.labels], complex).reshape(-1, 2)
    ends -= complex(left, top)
    if rng.random() < 0.5:
        pixels, ends = pixels[:, ::-1], SIDE - ends.conj()
    if rng.random() < 0.5:
        pixels, ends = pixels[::-1], SIDE * 1j + ends.conj()
    if rng.random() < 0.5:
        pixels, ends = pixels.transpose(1, 0, 2), ends.conj() * 1j
    hollow = np.array([one.is_hollow for one in scene.labels])
    return np.ascontiguousarray(scenes.recoloured(pixels, rng)), targets(ends, hollow)


def targets(ends: np.ndarray, hollow: np.ndarray) -> np.ndarray:
    """The network's outputs, then two weights: for the score, and for the other outputs."""
    # One more stick, far away, spares a picture with none from being a special case.
    ends, hollow = np.vstack([ends, [-99, -199]]), np.append(hollow, 0)
    tail, tip = ends.T[..., None, None, None]
    middle, span = (tail + tip) / 2, tip - tail
    dx, dy = (middle.real - _X) / PATCH, (middle.imag - _Y) / PATCH
    turn = ((np.angle(span) - _ANGLE + math.pi / 2) % math.pi - math.pi / 2) / TURN
    distance = np.maximum(np.maximum(abs(dx), abs(dy)), abs(turn) * 1.15)
    is_cut_off = (abs(np.hstack([ends.real, ends.imag]) - SIDE / 2) > SIDE / 2 + 1).any(1)
    unknown = (distance[is_cut_off] < 1.5).any(0)
    distance[is_cut_off] = np.inf
    owner, nearest = distance.argmin(0)[None], distance.min(0)
    outputs = dx, dy, turn, np.log(abs(span) / USUAL_LENGTH), hollow[:, None, None, None]
    own = [np.take_along_axis(np.broadcast_to(one, distance.shape), owner, 0)[0] for one in outputs]
    centres, near = nearest < 0.66, nearest < 1
    is_scored = centres | ~(near | unknown)  # just beside a centre either score will do
    return np.array([centres, *own, is_scored, np.where(centres, 1, 0.4 * near)], np.float32)


def losses(said: Tensor, wanted: Tensor) -> Tensor:
    """For finding sticks, for placing them, and for their angles, lengths and hollowness."""
    errors = functional.binary_cross_entropy_with_logits
    finding = errors(said[:, 0], wanted[:, 0], wanted[:, -2], reduction="sum")
    misses = functional.smooth_l1_loss(said[:, 1:5], wanted[:, 1:5], reduction="none", beta=0.05)
    x, y, turn, length = (misses * wanted[:, -1:]).sum((0, 2, 3, 4))
    hollow = errors(said[:, 5], wanted[:, 5], wanted[:, -1], reduction="sum")
    return torch.stack([finding, (x + y) * 0.5, turn + length * 1.5 + hollow * 0.3]) / (BATCH * 20)
