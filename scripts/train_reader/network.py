"""The network that both models are made of, and its file."""

import math
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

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
    def __init__(self, context: tuple[int, int], outputs: int, scores: int) -> None:
        """`context` is the shape of the widest kernels. The first outputs are `scores`."""
        super().__init__()
        self.strokes = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2))
        self.joints = _layer(32, 32)
        self.parts = _layer(32, 64, 2)
        self.shapes = _layer(64, 64)
        # Neighbours tell a stick from an empty slot, a frame or print.
        self.wider = _layer(64, 96, 2)
        self.context = nn.ModuleList(_layer(96, 96, kernel=context) for _ in range(2))
        self.narrower = _layer(96, 64, kernel=(1, 1))
        self.symbols = nn.ModuleList(_layer(64, 64) for _ in range(2))
        self.head = nn.Sequential(_layer(64, 128, kernel=(1, 1)), nn.Conv2d(128, outputs, 1))
        with torch.no_grad():
            self.head[1].weight *= 0.1
            self.head[1].bias.zero_()[:scores] = math.log(0.02)

    def forward(self, pixels: Tensor) -> Tensor:
        """From RGB levels, with sides that 16 divides, to the outputs for each 8 by 8 pixels."""
        x = self.strokes(_normalised(pixels))
        x = self.parts(x + self.joints(x))
        x = x + self.shapes(x)
        context = self.wider(x)
        for layer in self.context:
            context = context + layer(context)
        x = x + functional.interpolate(self.narrower(context), scale_factor=2.0)
        for layer in self.symbols:
            x = x + layer(x)
        return self.head(x)


def start_from(network: Network, path: Path, pixels: Tensor) -> None:
    """Takes over each layer of an exported model that has the same shape, to learn sooner."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    given = [
        [stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"
    ]
    hooks = []
    *layers, last = (one for one in network.modules() if isinstance(one, nn.Conv2d))
    norms = (one for one in network.modules() if isinstance(one, nn.BatchNorm2d))
    with torch.no_grad():
        for layer, norm, (kernel, bias) in zip(layers, norms, given, strict=False):
            if kernel.shape == layer.weight.shape:
                scale = kernel.flatten(1).norm(dim=1) + 1e-6
                layer.weight.copy_(kernel / scale[:, None, None, None])
                hooks.append(norm.register_forward_pre_hook(partial(_unfold, scale, bias)))
        if len(given[-1][0]) <= len(last.weight):  # outputs may have been added since
            for own, theirs in zip((last.weight, last.bias), given[-1], strict=True):
                own[: len(theirs)] = theirs
        network(pixels)
    for hook in hooks:
        hook.remove()


def _unfold(scale: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Export folded each normalisation into its kernel. This makes it do the same again."""
    spread, mean = torch.std_mean(inputs[0], (0, 2, 3))
    norm.weight.copy_(spread * scale)
    norm.bias.copy_(mean * scale + bias)


class Finder(nn.Module):
    """From RGBA bytes, as a canvas has them, to a row of numbers for each thing that is found."""

    def __init__(self, model: Network) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixels: Tensor) -> Tensor:
        levels = pixels.float()[:, :, :3]
        return self.model.listed(levels, self.model(levels.permute(2, 0, 1)[None])[0])


def export(model: Network, path: Path) -> None:
    torch.onnx.export(
        Finder(model).eval(),
        (torch.zeros(64, 160, 4, dtype=torch.uint8),),
        path,
        input_names=["pixels"],
        output_names=["marks"],
        dynamic_axes={"pixels": {0: "height", 1: "width"}, "marks": {0: "count"}},
        opset_version=17,
        dynamo=False,
    )
