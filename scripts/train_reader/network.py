"""The network, and its form for the package.

For each patch of 4 by 8 pixels it says whether a symbol's centre is near, where exactly, how high
a digit would be there, and which slots of that symbol hold a stick.
"""

import math
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from matchwork.families.row.glyphs import SLOTS

ACROSS, DOWN = 4, 8
USUAL_HEIGHT = 32
OUTPUTS = 4 + len(SLOTS)
LEAST_SCORE = 0.1


def _layer(
    given: int, made: int, stride: int = 1, kernel: tuple[int, int] = (3, 3)
) -> nn.Sequential:
    padding = (kernel[0] // 2, kernel[1] // 2)
    convolution = nn.Conv2d(given, made, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


def _local_mean(values: Tensor) -> Tensor:
    patches = functional.avg_pool2d(values, 8)
    means = functional.avg_pool2d(patches, (5, 9), 1, (2, 4), count_include_pad=False)
    return functional.interpolate(means, scale_factor=8.0, mode="bilinear")


def _normalised(pixels: Tensor) -> Tensor:
    """Each pixel against its surroundings, so that faint and bold pictures look alike."""
    difference = pixels - _local_mean(pixels)
    spread = _local_mean((difference * difference).mean(1, keepdim=True))
    return difference * torch.rsqrt(spread + 10**2)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2))
        self.joints = _layer(32, 32)
        self.parts = _layer(32, 64, 2)
        self.shapes = _layer(64, 64)
        # Neighbours in the row tell a stick from an empty slot, a frame or print.
        self.wider = _layer(64, 96, 2)
        self.row = nn.ModuleList(_layer(96, 96, kernel=(1, 5)) for _ in range(2))
        self.narrower = _layer(96, 64, kernel=(1, 1))
        self.symbols = nn.ModuleList(_layer(64, 64) for _ in range(2))
        self.head = nn.Sequential(_layer(64, 128, kernel=(1, 1)), nn.Conv2d(128, 2 * OUTPUTS, 1))
        with torch.no_grad():
            self.head[1].weight *= 0.1
            self.head[1].bias.zero_()[:2] = math.log(0.02)

    def forward(self, pixels: Tensor) -> Tensor:
        """From RGB levels, with sides that 16 divides, to `OUTPUTS` numbers a patch."""
        x = self.strokes(_normalised(pixels))
        x = self.parts(x + self.joints(x))
        x = x + self.shapes(x)
        context = self.wider(x)
        for layer in self.row:
            context = context + layer(context)
        x = x + functional.interpolate(self.narrower(context), scale_factor=2.0)
        for layer in self.symbols:
            x = x + layer(x)
        pairs = self.head(x)  # the left and the right half of each 8 by 8 pixels
        count, _, rows, columns = pairs.shape
        halves = pairs.reshape(count, OUTPUTS, 2, rows, columns).permute(0, 1, 3, 4, 2)
        return halves.reshape(count, OUTPUTS, rows, 2 * columns)


class Finder(nn.Module):
    """From RGBA bytes, as a canvas has them, to the list that `matchwork.vision.marks` reads."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor:
        maps = self.network(pixels.float().permute(2, 0, 1)[None, :3])[0]
        odds = maps[:1]
        is_peak = odds >= functional.max_pool2d(odds[None], (3, 1), 1, (1, 0))[0]
        places = torch.nonzero((is_peak & (odds.sigmoid() > LEAST_SCORE))[0])
        rows, columns = places[:, 0], places[:, 1]
        found = maps.permute(1, 2, 0)[rows, columns]
        x = (columns + 0.5 + found[:, 1]) * ACROSS
        y = (rows + 0.5 + found[:, 2]) * DOWN
        head = torch.stack([found[:, 0].sigmoid(), x, y, found[:, 3].exp() * USUAL_HEIGHT], 1)
        return torch.cat([head, found[:, 4:]], 1)


def export(network: Network, path: Path) -> None:
    torch.onnx.export(
        Finder(network).eval(),
        (torch.zeros(64, 160, 4, dtype=torch.uint8),),
        path,
        input_names=["pixels"],
        output_names=["marks"],
        dynamic_axes={"pixels": {0: "height", 1: "width"}, "marks": {0: "count"}},
        opset_version=17,
        dynamo=False,
    )
