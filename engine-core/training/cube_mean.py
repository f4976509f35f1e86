"""Averages the weights of a run's best network with those of its earlier ones.

Self-play drifts towards whatever beats its latest self, and the mean does better against others."""

import argparse
import hashlib
import json
from pathlib import Path

import torch
from cube_file import network_bytes, read_network


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of the run, which gets mean.net and mean.json")
    parser.add_argument("earlier", type=Path, nargs="+", help="copies of its best.net")
    options = parser.parse_args()
    paths = [options.folder / "best.net", *options.earlier]
    models = [read_network(path.read_bytes()) for path in paths]
    if len({model.width for model in models}) > 1:
        parser.error("the networks differ in width")
    for weights in zip(*(model.parameters() for model in models), strict=True):
        weights[0].copy_(torch.stack(weights).mean(0))

    mean = network_bytes(models[0])
    record = json.loads((options.folder / "best.json").read_text())
    record |= {"sha256": hashlib.sha256(mean).hexdigest(), "mean_of": len(paths)}
    (options.folder / "mean.net").write_bytes(mean)
    (options.folder / "mean.json").write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    main()
