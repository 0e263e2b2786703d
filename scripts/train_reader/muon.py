"""The Muon optimiser for convolutions. PyTorch's own takes only matrices, in 16-bit floats."""

import torch
from torch import Tensor

MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    """Momentum, with each kernel's step made orthogonal: rare directions count like common ones."""

    def __init__(self, kernels: list[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(kernels, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for kernel in group["params"]:
            speed = self.state[kernel].setdefault("speed", torch.zeros_like(kernel))
            speed.lerp_(kernel.grad, 1 - MOMENTUM)
            step = _orthogonal(kernel.grad.lerp(speed, MOMENTUM).flatten(1))
            size = 0.2 * max(step.shape) ** 0.5  # about that of Adam's steps
            kernel.mul_(1 - group["lr"] * group["weight_decay"])
            kernel.sub_(step.view(kernel.shape), alpha=group["lr"] * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps bring every singular value near 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
