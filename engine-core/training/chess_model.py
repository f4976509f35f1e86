"""The chess network in floating point, and in the integers of eval/chess_network.hpp."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from chess_samples import FEATURES, OWN_KING, Batch
from numpy.typing import NDArray
from sparse import sparse_sum
from torch import Tensor
from torch.nn import Parameter

FORMAT = b"sixfold-chess-network/1\n"
HEADER_BYTES = 64
HIDDEN = 256
PHASES = 8
HIDDEN_UNIT = 255
OUTPUT_UNIT = 128
SCORE_UNIT = 400
LARGEST_HIDDEN_WEIGHT = 2
LARGEST_OUTPUT_WEIGHT = 127 / OUTPUT_UNIT


def phases(batch: Batch) -> NDArray[np.int64]:
    return (batch.counts.astype(np.int64) - 1) // 4


class _Output(torch.autograd.Function):
    """Clips the sums to 0..1, squares them and applies each sample's phase's weights. Training
    waits on memory, so this works in place, on one run of samples of equal phase at a time."""

    @staticmethod
    def forward(ctx: Any, sums: Tensor, weights: Tensor, sizes: list[int]) -> Tensor:
        ctx.clipped, ctx.weights, ctx.sizes = sums.detach().clamp_(0, 1), weights.detach(), sizes
        ctx.runs = [[run * run for run in torch.split(side, sizes)] for side in ctx.clipped]
        own, other = (
            torch.cat([run @ weights[phase, side] for phase, run in enumerate(ctx.runs[side])])
            for side in (0, 1)
        )
        return own + other

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        of_weights = torch.empty_like(ctx.weights)
        of_runs = torch.split(gradients[0], ctx.sizes)
        for side in (0, 1):
            runs = zip(torch.split(ctx.clipped[side], ctx.sizes), of_runs, strict=True)
            for phase, (clipped, gradient) in enumerate(runs):
                of_weights[phase, side] = gradient @ ctx.runs[side][phase]
                # The fraction is zero at both clipped ends, and half of the slope between them.
                clipped.frac_().mul_(2 * ctx.weights[phase, side]).mul_(gradient[:, None])
        return ctx.clipped, of_weights, None


@dataclass(frozen=True)
class Quantised:
    hidden_weights: NDArray[np.int16]
    output_weights: NDArray[np.int16]
    output_biases: NDArray[np.int32]

    def file(self) -> bytes:
        shorts = (self.hidden_weights, self.output_weights)
        body = b"".join(part.astype("<i2").tobytes() for part in shorts)
        return FORMAT.ljust(HEADER_BYTES, b"\0") + body + self.output_biases.astype("<i4").tobytes()

    def scores(self, batch: Batch) -> NDArray[np.int64]:
        """What the C++ must give, exactly."""
        counts = np.tile(batch.counts, 2)
        rows = self.hidden_weights[batch.features]
        sums = np.add.reduceat(rows, np.cumsum(counts) - counts, dtype=np.int64)
        hidden = np.clip(sums, 0, HIDDEN_UNIT).reshape(2, -1, HIDDEN) ** 2
        total = np.einsum("snh,nsh->n", hidden, self.output_weights[phases(batch)].astype(np.int64))
        total += self.output_biases[phases(batch)]
        divisor = HIDDEN_UNIT**2 * OUTPUT_UNIT
        result: NDArray[np.int64] = np.sign(total) * (np.abs(total) * SCORE_UNIT // divisor)
        return result


class ChessModel(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.feature_weights = Parameter(torch.randn(FEATURES, HIDDEN) * 0.04)
        self.hidden_biases = Parameter(torch.full((HIDDEN,), 0.1))
        # The phases share most of what they learn; export adds the two parts up.
        self.shared_weights = Parameter(torch.randn(2, HIDDEN) * 0.05)
        self.phase_weights = Parameter(torch.zeros(PHASES, 2, HIDDEN))
        self.output_biases = Parameter(torch.zeros(PHASES))

    def hidden_weights(self) -> Tensor:
        """A side always has one king, so its features can carry the biases."""
        weights = self.feature_weights.clone()
        weights[64 * OWN_KING : 64 * (OWN_KING + 1)] += self.hidden_biases
        return weights

    def forward(self, batch: Batch) -> Tensor:
        """Scores in hundredths of a pawn."""
        sums = sparse_sum(self.hidden_weights(), batch.features, np.tile(batch.counts, 2))
        weights = self.shared_weights + self.phase_weights
        # The output weights are coarse, so training sees them rounded; gradients pass through.
        rounding = ((weights * OUTPUT_UNIT).round() / OUTPUT_UNIT - weights).detach()
        outputs: Tensor = _Output.apply(  # type: ignore[no-untyped-call]
            sums.view(2, -1, HIDDEN),
            weights + rounding,
            np.bincount(phases(batch), minlength=PHASES).tolist(),
        )
        return (outputs + self.output_biases[torch.from_numpy(phases(batch))]) * SCORE_UNIT

    def constrain(self) -> None:
        self.feature_weights.clamp_(-LARGEST_HIDDEN_WEIGHT, LARGEST_HIDDEN_WEIGHT)
        self.hidden_biases.clamp_(-LARGEST_HIDDEN_WEIGHT, LARGEST_HIDDEN_WEIGHT)
        self.phase_weights.clamp_(
            -LARGEST_OUTPUT_WEIGHT - self.shared_weights,
            LARGEST_OUTPUT_WEIGHT - self.shared_weights,
        )

    def quantised(self) -> Quantised:
        def rounded(values: Tensor, unit: int) -> NDArray[np.float32]:
            return (values.detach() * unit).round().numpy()

        return Quantised(
            rounded(self.hidden_weights(), HIDDEN_UNIT).astype(np.int16),
            rounded(self.shared_weights + self.phase_weights, OUTPUT_UNIT).astype(np.int16),
            rounded(self.output_biases, HIDDEN_UNIT**2 * OUTPUT_UNIT).astype(np.int32),
        )
