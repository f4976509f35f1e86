"""Fits the numbers of chess/engine/win_rate.cpp to the scores and results in a match's PGN file."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import torch
from torch import Tensor

SCORE = re.compile(r"([-+]?\d+\.\d+)/")
LARGEST_SCORE = 400
OUTCOMES = ("win", "draw", "loss")
WHITES_OUTCOME = {"1-0": 0, "1/2-1/2": 1, "0-1": 2}


def scored_moves(path: Path, player: str) -> Iterator[tuple[float, float, int]]:
    """The score, how full the board was, and the game's outcome for the mover."""
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            outcome = WHITES_OUTCOME[game.headers["Result"]]
            board = game.board()
            for node in game.mainline():
                found = SCORE.search(node.comment)
                mover = game.headers["White" if board.turn else "Black"]
                if found and player in mover and abs(100 * float(found[1])) <= LARGEST_SCORE:
                    full = board.occupied.bit_count() / 32
                    yield 100 * float(found[1]), full, outcome if board.turn else 2 - outcome
                board.push(node.move)


def chances(logarithms: Tensor, scores: Tensor, full: Tensor) -> Tensor:
    middle, spread = (torch.lerp(ends[0], ends[1], full) for ends in logarithms.exp())
    win, loss = (((score - middle) / spread).sigmoid() for score in (scores, -scores))
    return torch.stack([win, 1 - win - loss, loss], dim=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, help="games between equals, from sixfold match")
    parser.add_argument("--player", default="Sixfold", help="part of the name whose scores count")
    arguments = parser.parse_args()
    moves = list(scored_moves(arguments.pgn, arguments.player))
    if not moves:
        parser.error(f"{arguments.pgn} has no scored move by {arguments.player}")
    scores, full, outcomes = torch.tensor(moves).T
    happened = torch.nn.functional.one_hot(outcomes.long(), len(OUTCOMES)).float()

    logarithms = torch.tensor([[100.0, 100.0], [30.0, 30.0]]).log().requires_grad_()
    optimiser = torch.optim.Adam([logarithms], lr=0.01)
    for _ in range(800):
        optimiser.zero_grad()
        likelihoods = (chances(logarithms, scores, full) * happened).sum(dim=1)
        torch.autograd.backward(-likelihoods.clamp(min=1e-4).log().mean())
        optimiser.step()
    middle, spread = logarithms.exp().round().int().tolist()
    print(f"{len(moves)} moves: even_chance_score {middle}, score_spread {spread}")

    given = chances(logarithms.detach(), scores, full)
    bands = (given[:, 0] * 10).long().clamp(max=9)
    for band in bands.unique():  # type: ignore[no-untyped-call]
        said, won = (100 * part[bands == band, 0].mean() for part in (given, happened))
        print(f"{(bands == band).sum():6} moves given {said:3.0f}% won {won:3.0f}%")


if __name__ == "__main__":
    main()
