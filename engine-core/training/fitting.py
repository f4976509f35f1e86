"""The training loop, with a validation split and early stopping."""

import copy
import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Indices = NDArray[np.int64]

VALIDATION_BATCH = 4096


@dataclass(frozen=True)
class Schedule:
    epochs: int
    seed: int
    batch: int = 2048
    rate: float = 1e-3
    """Falls along a cosine, to a hundredth of itself at the end of the last epoch."""
    weight_decay: float = 0.01
    patience: int = 2
    """Training stops after this many epochs in a row without a better validation loss."""


def batches(indices: Indices, size: int) -> list[Indices]:
    return [indices[start : start + size] for start in range(0, len(indices), size)]


def mean_loss(loss: Callable[[Indices], Tensor], indices: Indices) -> float:
    with torch.no_grad():
        total = sum(loss(part).item() * len(part) for part in batches(indices, VALIDATION_BATCH))
    return total / len(indices)


def fit(
    model: torch.nn.Module,
    loss: Callable[[Indices], Tensor],
    training: Indices,
    validation: Indices,
    schedule: Schedule,
    constrain: Callable[[], None],
) -> float:
    """Leaves the model as it was after its best epoch, and returns that epoch's validation loss.

    `loss` gives the mean over some samples. `constrain` runs after each step, to keep the weights
    within what the quantised network can hold."""
    # Squares of tiny gradients would otherwise slow the optimiser down many times over.
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(
        model.parameters(), lr=schedule.rate, weight_decay=schedule.weight_decay, fused=True
    )
    steps = schedule.epochs * math.ceil(len(training) / schedule.batch)
    rates = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps, schedule.rate / 100)
    random = np.random.default_rng(schedule.seed)
    best_loss, best_epoch, best_state = math.inf, 0, copy.deepcopy(model.state_dict())

    for epoch in range(1, schedule.epochs + 1):
        began, total = time.monotonic(), 0.0
        for batch in batches(random.permutation(training), schedule.batch):
            optimiser.zero_grad()
            value = loss(batch)
            torch.autograd.backward(value)
            optimiser.step()
            rates.step()
            with torch.no_grad():
                constrain()
            total += value.item() * len(batch)
        held_out = mean_loss(loss, validation)
        print(
            f"epoch {epoch}: training loss {total / len(training):.6f}, "
            f"validation loss {held_out:.6f}, {time.monotonic() - began:.0f} s",
            file=sys.stderr,
        )
        if held_out < best_loss:
            best_loss, best_epoch, best_state = held_out, epoch, copy.deepcopy(model.state_dict())
        elif epoch - best_epoch >= schedule.patience:
            print(f"stopped early; epoch {best_epoch} was the best", file=sys.stderr)
            break

    model.load_state_dict(best_state)
    return best_loss
