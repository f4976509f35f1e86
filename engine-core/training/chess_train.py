"""Trains the chess network, exports it, and checks that the C++ gives the same scores."""

import argparse
import hashlib
import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from calibration import plot_calibration
from chess_model import ChessModel, Quantised
from chess_samples import Samples, read_records
from fitting import Indices, Schedule, batches, fit
from numpy.typing import NDArray
from torch import Tensor

VALIDATION_SHARE = 0.01
"""Taken from the end of each file, so that its games are not those trained on."""
FEWEST_SAMPLES = 1000
CHECKED_AT_ONCE = 2048
SCORE_PER_LOGIT = 260
"""Scores are compared as expected results, so that an error counts most in an even position."""


def parse_arguments() -> argparse.Namespace:
    checker = Path(__file__).parents[2] / "build/bin/sixfold-chess-scores"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="files from sixfold-chess-data")
    parser.add_argument("--output", type=Path, required=True, help="the network file to write")
    parser.add_argument("--epochs", type=int, default=8, help="at most")
    parser.add_argument("--rate", type=float, default=0.004, help="of learning, at the start")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--checker", type=Path, default=checker, help="sixfold-chess-scores")
    arguments = parser.parse_args()
    if min(arguments.epochs, arguments.threads) < 1 or arguments.seed < 0:
        parser.error("epochs and threads must be at least 1, and the seed at least 0")
    if not arguments.checker.is_file():
        parser.error(f"{arguments.checker} is missing; ./run train builds it")
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    return arguments


def split(sizes: list[int]) -> tuple[Indices, Indices]:
    held = np.concatenate([np.arange(size) >= size * (1 - VALIDATION_SHARE) for size in sizes])
    return np.flatnonzero(~held), np.flatnonzero(held)


def scores_in_cpp(checker: Path, network: Path, records: NDArray[np.void]) -> NDArray[np.int64]:
    command = [checker.resolve(), network]
    done = subprocess.run(command, input=records.tobytes(), stdout=subprocess.PIPE, check=True)
    return np.array(done.stdout.split(), dtype=np.int64)


def loss_of(scores: Tensor, labels: NDArray[np.int16]) -> Tensor:
    wanted = (torch.from_numpy(labels) / SCORE_PER_LOGIT).sigmoid()
    return ((scores / SCORE_PER_LOGIT).sigmoid() - wanted).square().mean()


def check(
    network: Quantised, held_out: NDArray[np.void], arguments: argparse.Namespace
) -> dict[str, float]:
    """Holds the exported file to the C++, plots its calibration, and says how good it is."""
    samples = Samples(held_out)
    parts = [samples.batch(part) for part in batches(np.arange(len(held_out)), CHECKED_AT_ONCE)]
    records = held_out[np.concatenate([part.indices for part in parts])]
    scores = np.concatenate([network.scores(part) for part in parts])
    wrong = np.sum(scores_in_cpp(arguments.checker, arguments.output, records) != scores)
    if wrong:
        raise ValueError(f"the C++ scores {wrong} of {len(records)} positions differently")

    labels = records["score"].copy()
    plot_calibration(scores, labels, "hundredths of a pawn", arguments.output.with_suffix(".png"))
    return {
        "quantised_validation_loss": round(loss_of(torch.from_numpy(scores), labels).item(), 6),
        "median_error": float(np.median(np.abs(scores - labels))),
        "positions_equal_in_cpp": len(records),
    }


def train(arguments: argparse.Namespace) -> None:
    torch.set_num_threads(arguments.threads)
    torch.manual_seed(arguments.seed)
    files = [read_records(path) for path in arguments.data]
    records = np.concatenate([part for _, part in files])
    training, validation = split([len(part) for _, part in files])
    if len(records) < FEWEST_SAMPLES or len(validation) == 0:
        raise ValueError(f"{len(records)} positions are too few; {FEWEST_SAMPLES} are the least")
    samples = Samples(records)
    model = ChessModel()

    def loss(indices: Indices) -> Tensor:
        batch = samples.batch(indices)
        return loss_of(model(batch), batch.scores)

    schedule = Schedule(arguments.epochs, arguments.seed, batch=4096, rate=arguments.rate)
    validation_loss = fit(model, loss, training, validation, schedule, model.constrain)
    network = model.quantised()
    arguments.output.write_bytes(network.file())
    recipe = {
        "sha256": hashlib.sha256(network.file()).hexdigest(),
        "data": [{"teacher": teacher, "positions": len(part)} for teacher, part in files],
        "schedule": asdict(schedule),
        "validation_loss": round(validation_loss, 6),
        **check(network, records[validation], arguments),
    }
    arguments.output.with_suffix(".json").write_text(json.dumps(recipe, indent=2) + "\n")


if __name__ == "__main__":
    try:
        train(parse_arguments())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"chess_train.py: {error}", file=sys.stderr)
        sys.exit(2)
