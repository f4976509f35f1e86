"""The cube network in floating point for training, and in the integers of eval/cube_network.hpp."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from sparse import sparse_sum
from torch import Tensor, nn

SIDES = 6
ROWS = 6584
HEADS = 5
WIDTH = 16
CEILING = 511
OUTPUT_SHIFT = 10
MAGIC = b"SIXCUBE1"

SAMPLE = np.dtype(
    [
        ("outlooks", "<f4", SIDES),
        ("labels", "<f4", SIDES),
        ("head", "<u2"),
        ("counts", "u1", SIDES),
        ("rows", "<u2", 160),
    ]
)
"""`CubeSample` of cube_self_play.hpp."""

Samples = NDArray[np.void]

PLANES = 12
"""The first rows are a piece on a cell: six types without a core, and six with one."""
LARGEST_WEIGHT = 127 / CEILING
SCORE_UNIT = 1000
"""The hundredths of a point that an output weight of 1 stands for."""
OUTPUT_SCALE = SCORE_UNIT * (1 << OUTPUT_SHIFT) / CEILING
LARGEST_OUTPUT = 32767 / OUTPUT_SCALE
CELL_PACE = 0.3
"""The weights of pieces learn this much slower than the rest, as a position has many pieces."""


def hidden_sums(weights: Tensor, samples: Samples) -> Tensor:
    """For each sample and side, the sum of the blocks of weights that the side sees."""
    counts = samples["counts"].astype(np.int64)
    rows = samples["rows"][np.arange(SAMPLE["rows"].shape[0]) < counts.sum(axis=1)[:, None]]
    by_owner = sparse_sum(weights, rows, counts.ravel()).view(-1, SIDES * SIDES, WIDTH)
    owner, block = np.divmod(np.arange(SIDES * SIDES), SIDES)
    seen_by = torch.eye(SIDES)[(owner + block) % SIDES].T
    return seen_by @ by_owner


def heads_of(samples: Samples) -> Tensor:
    return torch.from_numpy(samples["head"].astype(np.int64))


@dataclass(frozen=True)
class Quantised:
    biases: Tensor
    outputs: Tensor
    weights: Tensor

    def file(self) -> bytes:
        heads = torch.stack([self.biases, self.outputs], dim=1).numpy().astype("<i2")
        return MAGIC + heads.tobytes() + self.weights.numpy().astype("i1").tobytes()

    def scores(self, samples: Samples) -> NDArray[np.int64]:
        heads = heads_of(samples)
        hidden = hidden_sums(self.weights.float(), samples).long() + self.biases[heads, None]
        total = (hidden.clamp(0, CEILING) * self.outputs[heads, None]).sum(dim=2)
        return (total >> OUTPUT_SHIFT).numpy()


class CubeModel(nn.Module):
    """A piece's row is the sum of weights for its cell and for each of the cell's coordinates, so
    that what is learnt of one cell carries over to cells that games seldom reach."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = nn.Parameter(torch.zeros(ROWS, SIDES * WIDTH))
        self.coordinates = nn.Parameter(0.004 * torch.randn(3, PLANES, 8, SIDES * WIDTH))
        self.biases = nn.Parameter(torch.full((HEADS, WIDTH), 0.5))
        self.outputs = nn.Parameter(0.3 * (-1.0) ** torch.arange(WIDTH).repeat(HEADS, 1))

    def weights(self) -> Tensor:
        u, v, w = CELL_PACE * self.coordinates
        shared = (w[:, :, None, None] + v[:, None, :, None] + u[:, None, None, :]).flatten(0, 2)
        pieces, rest = torch.split(self.rows, [PLANES * 512, ROWS - PLANES * 512])
        pieces = torch.add(shared.view(pieces.shape), pieces, alpha=CELL_PACE)
        return torch.cat([pieces, rest]).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)

    def forward(self, samples: Samples) -> Tensor:
        """Each side's score, in hundredths of a point."""
        heads = heads_of(samples)
        hidden = hidden_sums(self.weights(), samples) + self.biases[heads, None]
        return SCORE_UNIT * (hidden.clamp(0, 1) * self.outputs[heads, None]).sum(dim=2)

    def constrain(self) -> None:
        self.outputs.clamp_(-LARGEST_OUTPUT, LARGEST_OUTPUT)

    def quantised(self) -> Quantised:
        def whole(values: Tensor, scale: float) -> Tensor:
            return (values.detach() * scale).round().long()

        return Quantised(
            whole(self.biases, CEILING),
            whole(self.outputs, OUTPUT_SCALE),
            whole(self.weights(), CEILING),
        )
