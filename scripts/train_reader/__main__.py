"""Trains the picture reader's model on pictures that it draws itself.

python scripts/train_reader [MODEL]
"""

import argparse
import copy
import math
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random

import network
import numpy as np
import scenes
import torch
from muon import Muon
from network import ACROSS, DOWN, OUTPUTS
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset

from matchwork.families.row.glyphs import SLOTS
from matchwork.vision.files import MODEL

BATCH, FRESH, POOL = 16, 4, 12_000
"""Each step draws a few fresh scenes, and learns from a batch of the latest ones."""
WIDTH, HEIGHT = 160, 80
SEED, STEPS, LEARNING_RATE = 1, 30_000, 3e-3

_X, _Y = np.meshgrid(np.arange(ACROSS / 2, WIDTH, ACROSS), np.arange(DOWN / 2, HEIGHT, DOWN))


def example(scene: scenes.Scene, rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """A crop of the scene in other colours, and what the network should say of it."""
    left, top = rng.randint(0, scenes.WIDTH - WIDTH), rng.randint(0, scenes.HEIGHT - HEIGHT)
    pixels = np.asarray(scene.picture.crop((left, top, left + WIDTH, top + HEIGHT)))
    if rng.random() < 0.35:
        pixels = pixels[..., rng.sample(range(3), 3)]
    if rng.random() < 0.15:
        pixels = 255 - pixels
    if rng.random() < 0.05:
        pixels = pixels[..., [1, 1, 1]] // 2 + pixels[..., [0, 0, 0]] // 2
    corner = complex(left, top)
    return pixels, targets([one._replace(centre=one.centre - corner) for one in scene.labels])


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
        wanted[3][own] = math.log(height / network.USUAL_HEIGHT)
        wanted[4:OUTPUTS, own] = np.array([slot in slots for slot in SLOTS])[:, None]
    wanted[0] = centres
    # Just beside a centre either score will do, unless that is also beside the next symbol.
    wanted[-2] = centres | ((borders != 1) & ~unknown)
    wanted[-1] = np.where(centres, 1, 0.25 * (borders == 1))
    return wanted


class Batches(IterableDataset):
    def __iter__(self) -> Iterator[tuple[Tensor, Tensor]]:
        rng, pool = Random(SEED), deque[scenes.Scene](maxlen=POOL)
        for step in range(STEPS):
            fresh = BATCH if step < 100 else FRESH
            pool.extend(scenes.scene(f"{SEED} {step} {number}") for number in range(fresh))
            examples = (example(one, rng) for one in rng.sample(pool, BATCH))
            pixels, wanted = zip(*examples, strict=True)
            yield torch.from_numpy(np.stack(pixels)), torch.from_numpy(np.stack(wanted))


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


def train(model: network.Network, path: Path) -> None:
    """Writes the model every 500 steps, so that it can be tried meanwhile."""
    weights = list(model.parameters())
    kernels = [weight for weight in weights[1:-2] if weight.dim() > 1]  # not the first or the last
    others = [weight for weight in weights if all(weight is not kernel for kernel in kernels)]
    optimisers = [
        Muon(kernels, LEARNING_RATE, weight_decay=0.05),
        torch.optim.Adam(others, LEARNING_RATE, betas=(0.9, 0.98), fused=True),
    ]
    blend = torch.optim.swa_utils.get_ema_multi_avg_fn(0.98)
    average = torch.optim.swa_utils.AveragedModel(model, multi_avg_fn=blend, use_buffers=True)
    recent = torch.zeros(3)
    batches = DataLoader(Batches(), None, num_workers=1, prefetch_factor=16)  # on the second core
    for step, (pixels, wanted) in enumerate(batches, 1):
        loss = losses(model(pixels.permute(0, 3, 1, 2).float()), wanted)
        model.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
        for optimiser in optimisers:
            rate = LEARNING_RATE * min(step / 100, 1, (STEPS + 1 - step) / (0.85 * STEPS))
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        recent += loss.detach()
        if step % 5 == 0:
            average.update_parameters(model)
        if step % 500 == 0 or step == STEPS:
            print(step, f"{time.process_time():.0f} s", (recent / 500).numpy().round(3), flush=True)
            recent.zero_()
            network.export(copy.deepcopy(average.module), path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the picture reader's model.")
    parser.add_argument("model", nargs="?", type=Path, default=MODEL, help="the file to write")
    path = parser.parse_args().model
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    train(network.Network().to(memory_format=torch.channels_last), path)


if __name__ == "__main__":
    main()
