"""Trains the cube network by self-play, exports it, and checks that the C++ gives the same scores.

Each generation plays games with the network of the one before, and learns from those games.
More generations do not help as it stands: ten gave a weaker network than three."""

import argparse
import hashlib
import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from cube_model import SAMPLE, SIDES, CubeModel, Samples, heads_of
from fitting import Indices, Schedule, fit
from torch import Tensor

VALIDATION_SHARE = 0.04
"""Taken from the end, so that its games are not those trained on."""
FEWEST_SAMPLES = 1000
CHECKED_SAMPLES = 10_000
USUAL_ERRORS = torch.tensor([800.0, 800.0, 800.0, 400.0, 1200.0])
"""For each head, in hundredths of a point, so that every kind of game counts about alike."""
COMMON_WEIGHT = 0.1
"""An error that all sides share changes few choices."""
FIRST_RATE = 2e-3
LAST_RATE = 5e-4


def parse_arguments() -> argparse.Namespace:
    program = Path(__file__).parents[2] / "build/bin/sixfold-cube-data"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True, help="the network file to write")
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--positions", type=int, default=200_000, help="for each generation")
    parser.add_argument("--epochs", type=int, default=2, help="at most, for each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", type=Path, default=program, help="sixfold-cube-data")
    arguments = parser.parse_args()
    if min(arguments.generations, arguments.epochs) < 1 or not 0 <= arguments.seed < 10**6:
        parser.error("generations and epochs must be at least 1, and the seed from 0 to 999999")
    if arguments.positions < FEWEST_SAMPLES:
        parser.error(f"a generation needs at least {FEWEST_SAMPLES} positions")
    arguments.program = arguments.program.resolve()
    if not arguments.program.is_file():
        parser.error(f"{arguments.program} is missing; ./run train builds it")
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    return arguments


def run(*command: object, given: bytes = b"") -> bytes:
    words = [str(word) for word in command]
    return subprocess.run(words, input=given, stdout=subprocess.PIPE, check=True).stdout


def mean_error(scores: Tensor, samples: Samples) -> Tensor:
    outlooks = torch.from_numpy(samples["outlooks"].copy())
    playing = outlooks > 0
    errors = (outlooks * scores - torch.from_numpy(samples["labels"].copy())) * playing
    errors = errors / USUAL_ERRORS[heads_of(samples), None]
    sides = playing.sum(dim=1, keepdim=True).clamp(min=1)
    common = errors.sum(dim=1, keepdim=True) / sides
    own = ((errors - common) * playing).square().sum(dim=1, keepdim=True) / sides
    return (own + COMMON_WEIGHT * common.square()).mean()


def learn(model: CubeModel, samples: Samples, schedule: Schedule) -> dict[str, float]:
    def loss(indices: Indices) -> Tensor:
        batch = samples[indices]
        return mean_error(model(batch), batch)

    held = round(len(samples) * VALIDATION_SHARE)
    training, validation = np.split(np.arange(len(samples)), [len(samples) - held])
    alone = mean_error(torch.zeros(held, SIDES), samples[validation]).item()
    best = fit(model, loss, training, validation, schedule, model.constrain)
    return {"validation_loss": round(best, 4), "without_network": round(alone, 4)}


def train(arguments: argparse.Namespace) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(arguments.seed)
    model = CubeModel()
    generations = []
    for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, arguments.generations)):
        seed = 1000 * arguments.seed + number
        player = [arguments.output] if number > 0 else []
        played = run(arguments.program, "play", arguments.positions, seed, *player)
        samples = np.frombuffer(played, SAMPLE)
        schedule = Schedule(arguments.epochs, seed, rate=round(float(rate), 6), patience=1)
        generations.append(asdict(schedule) | learn(model, samples, schedule))
        print(f"generation {number + 1}: {generations[-1]}", file=sys.stderr)
        network = model.quantised()
        arguments.output.write_bytes(network.file())

    checked = samples[-CHECKED_SAMPLES:]
    exact = network.scores(checked)
    printed = run(arguments.program, "score", arguments.output, given=checked.tobytes())
    if not np.array_equal(np.array(printed.split(), dtype=np.int64), exact.ravel()):
        raise ValueError("the C++ gives other scores than the trainer")

    rounding = (exact - model(checked).detach().numpy())[checked["outlooks"] > 0]
    recipe = {
        "sha256": hashlib.sha256(network.file()).hexdigest(),
        "seed": arguments.seed,
        "positions_per_generation": arguments.positions,
        "mean_quantisation_error": round(float(np.mean(np.abs(rounding))), 2),
        "positions_equal_in_cpp": len(checked),
        "generations": generations,
    }
    arguments.output.with_suffix(".json").write_text(json.dumps(recipe, indent=2) + "\n")


if __name__ == "__main__":
    try:
        train(parse_arguments())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"cube_train.py: {error}", file=sys.stderr)
        sys.exit(2)
