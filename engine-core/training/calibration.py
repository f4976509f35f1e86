"""A plot of how well a network's scores agree with labels that it was not trained on."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

GROUPS = 40


def plot_calibration(
    predicted: NDArray[np.number], labels: NDArray[np.number], unit: str, path: Path
) -> None:
    """Sorts the samples by prediction into groups of one size, and shows each group's labels."""
    groups = np.array_split(np.argsort(predicted), min(GROUPS, len(predicted)))
    scores = [predicted[group].mean() for group in groups]
    means = [labels[group].mean() for group in groups]
    low, high = np.transpose([np.percentile(labels[group], [10, 90]) for group in groups])

    figure = Figure(figsize=(5, 5), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.fill_between(scores, low, high, alpha=0.25, label="10th to 90th percentile")
    axes.plot(scores, means, marker=".", label="mean")
    axes.axline((0, 0), slope=1, color="grey", linestyle=":", label="perfect")
    axes.set(
        title=f"{len(labels):,} validation positions",
        xlabel=f"network ({unit})",
        ylabel=f"label ({unit})",
    )
    axes.legend()
    figure.savefig(path)
