"""The first layer of a network whose inputs are a few features out of many."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag


def _sum_rows(table: Tensor, rows: NDArray[np.integer], counts: NDArray[np.integer]) -> Tensor:
    starts = (np.cumsum(counts) - counts).astype(np.int32)
    indices = torch.from_numpy(rows.astype(np.int32, copy=False))
    return embedding_bag(indices, table, torch.from_numpy(starts), mode="sum")


class _SparseSum(torch.autograd.Function):
    """PyTorch's own gradient of an embedding bag is many times slower than the bag itself on a
    CPU. But that gradient is a bag too: each feature sums the rows of the samples that have it."""

    @staticmethod
    def forward(
        ctx: Any, weights: Tensor, features: NDArray[np.uint16], counts: NDArray[np.integer]
    ) -> Tensor:
        ctx.inputs = (features, counts, len(weights))
        return _sum_rows(weights.detach(), features, counts)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        features, counts, feature_count = ctx.inputs
        samples = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        by_feature = samples[np.argsort(features, kind="stable")]
        uses = np.bincount(features, minlength=feature_count)
        return _sum_rows(gradients[0].contiguous(), by_feature, uses), None, None


def sparse_sum(
    weights: Tensor, features: NDArray[np.uint16], counts: NDArray[np.integer]
) -> Tensor:
    """One row per sample: the sum of the rows of `weights` that its features name. `features`
    lists those of each sample in turn, and `counts` says how many each has."""
    result: Tensor = _SparseSum.apply(weights, features, counts)  # type: ignore[no-untyped-call]
    return result
