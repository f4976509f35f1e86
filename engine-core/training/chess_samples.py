"""Reads the files of `sixfold-chess-data`, whose layout chess_sample.hpp describes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from fitting import Indices
from numpy.typing import NDArray

FORMAT = b"sixfold-chess-data/1\n"
RECORD = np.dtype([("occupied", "u1", 8), ("pieces", "u1", 16), ("score", "<i2")])

FEATURES = 768
"""A feature is 64 * piece + square, seen by one side with its king on files a to d."""
OWN_KING, RIVAL_KING = 5, 11
MOST_PIECES = 32
DECODED_AT_ONCE = 20_000

_squares = np.arange(FEATURES) % 64
_OTHER_SIDES_VIEW = ((np.arange(FEATURES) // 64 + 6) % 12 * 64 + (_squares ^ 56)).astype(np.uint16)


@dataclass(frozen=True)
class Batch:
    """Samples by their rising number of pieces."""

    indices: Indices
    scores: NDArray[np.int16]
    features: NDArray[np.uint16]
    """Of each position as its mover sees it, and then of each as the other side does."""
    counts: NDArray[np.int32]
    """The number of pieces in each position."""


def read_records(path: Path) -> tuple[str, NDArray[np.void]]:
    """The teacher's description and the samples. An interrupted file keeps its whole samples."""
    with path.open("rb") as file:
        if file.readline(len(FORMAT)) != FORMAT:
            raise ValueError(f"{path} does not start with {FORMAT.decode().strip()}")
        teacher = file.readline().decode(errors="replace").strip()
        body = file.read()
    return teacher, np.frombuffer(body, RECORD, len(body) // RECORD.itemsize)


class Samples:
    def __init__(self, records: NDArray[np.void]) -> None:
        self._scores = records["score"].copy()
        self._features = np.full((len(records), MOST_PIECES), FEATURES, np.uint16)
        self._counts = np.empty(len(records), np.uint8)
        self._other_mirror = np.empty(len(records), np.uint8)
        for start in range(0, len(records), DECODED_AT_ONCE):
            part = slice(start, start + DECODED_AT_ONCE)
            self._decode(records[part], part)

    def _decode(self, records: NDArray[np.void], part: slice) -> None:
        occupied = np.unpackbits(records["occupied"], axis=1, bitorder="little")
        counts = occupied.sum(axis=1, dtype=np.int32)
        squares = (np.flatnonzero(occupied.view(bool)) % 64).astype(np.uint16)
        used = np.arange(MOST_PIECES) < counts[:, None]
        halves = np.stack([records["pieces"] & 15, records["pieces"] >> 4], axis=2)
        pieces = halves.reshape(-1, MOST_PIECES)[used].astype(np.uint16)
        own, rival = (squares[pieces == king] for king in (OWN_KING, RIVAL_KING))
        sound = len(pieces) == len(squares) and len(own) == len(rival) == len(records)
        if not sound or pieces.max() > RIVAL_KING:
            raise ValueError("the data is damaged: some sample is no chess position")

        own_mirror, rival_mirror = (king % 8 // 4 * 7 for king in (own, rival))
        self._features[part][used] = pieces * 64 + (squares ^ np.repeat(own_mirror, counts))
        self._counts[part] = counts
        self._other_mirror[part] = own_mirror ^ rival_mirror

    def batch(self, indices: Indices) -> Batch:
        indices = indices[np.argsort(self._counts[indices], kind="stable")]
        rows = self._features.take(indices, axis=0)
        counts = self._counts[indices].astype(np.int32)
        own = rows[rows < FEATURES]
        other = _OTHER_SIDES_VIEW.take(own) ^ np.repeat(self._other_mirror[indices], counts)
        return Batch(indices, self._scores[indices], np.concatenate([own, other]), counts)
