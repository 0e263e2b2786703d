"""Trains one of the picture reader's two models on pictures that it draws itself.

python scripts/train_reader [--figures] MODEL
"""

import argparse
import copy
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from types import ModuleType

import network
import numpy as np
import stick_task
import symbol_task
import torch
from muon import Muon
from torch import Tensor

POOL = 12_000


def batches(task: ModuleType, steps: int, seed: int) -> Iterator[tuple[Tensor, Tensor]]:
    """Each step draws a few fresh scenes, and learns from a batch of the latest ones."""
    rng, pool = Random(seed), deque(maxlen=POOL)
    for step in range(steps):
        fresh = task.BATCH if step < 100 else task.FRESH
        pool.extend(task.scene(f"{seed} {step} {number}") for number in range(fresh))
        examples = (task.example(one, rng) for one in rng.sample(pool, task.BATCH))
        pixels, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        yield pixels.permute(0, 3, 1, 2).float(), wanted


def train(model: network.Network, task: ModuleType, asked: argparse.Namespace) -> None:
    """Writes the model every 500 steps, so that it can be tried meanwhile."""
    weights = list(model.parameters())
    kernels = [weight for weight in weights[1:-2] if weight.dim() > 1]  # not the first or the last
    others = [weight for weight in weights if all(weight is not kernel for kernel in kernels)]
    optimisers = [
        Muon(kernels, asked.rate, weight_decay=0.05),
        torch.optim.Adam(others, asked.rate, betas=(0.9, 0.98), fused=True),
    ]
    blend = torch.optim.swa_utils.get_ema_multi_avg_fn(0.98)
    average = torch.optim.swa_utils.AveragedModel(model, multi_avg_fn=blend, use_buffers=True)
    recent = torch.zeros(3)
    steps = asked.steps or task.STEPS
    for step, (pixels, wanted) in enumerate(batches(task, steps, asked.seed), 1):
        loss = task.losses(model(pixels), wanted)
        model.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
        for optimiser in optimisers:
            rate = asked.rate * min(step / 100, 1, (steps + 1 - step) / (0.85 * steps))
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        recent += loss.detach()
        if step % 5 == 0:
            average.update_parameters(model)
        if step % 500 == 0 or step == steps:
            print(step, f"{time.process_time():.0f} s", (recent / 500).numpy().round(3), flush=True)
            recent.zero_()
            network.export(copy.deepcopy(average.module), asked.model)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a model of the picture reader.")
    parser.add_argument("model", type=Path, help="the file to write")
    parser.add_argument("--figures", action="store_true", help="for figures, not for equations")
    parser.add_argument("--start", type=Path, help="a model to go on from")
    parser.add_argument("--steps", type=int)
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(asked.seed)
    task = stick_task if asked.figures else symbol_task
    model = task.Model().to(memory_format=torch.channels_last)
    if asked.start:
        sample = torch.cat([pixels for pixels, _ in batches(task, 8, asked.seed)])
        network.start_from(model, asked.start, sample)
    train(model, task, asked)


if __name__ == "__main__":
    main()
