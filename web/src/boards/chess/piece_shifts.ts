import type { PieceView } from "../../engine/engine.ts";

/** How one position becomes another, for the eye. */
export interface Shifts {
  /** For each cell that a piece has come to, the cell that it came from. */
  origins: Map<number, number>;
  /** The pieces that have left the board. */
  gone: PieceView[];
}

function distance(a: PieceView, b: PieceView): number {
  return Math.hypot((a.cell % 8) - (b.cell % 8), (a.cell >> 3) - (b.cell >> 3));
}

function missingFrom(others: readonly PieceView[], pieces: readonly PieceView[]): PieceView[] {
  return pieces.filter(
    ({ cell, side, type }) =>
      !others.some((other) => other.cell === cell && other.side === side && other.type === type),
  );
}

/** Pairs each piece that has arrived with the nearest of its kind that has left. */
export function shiftsBetween(before: readonly PieceView[], after: readonly PieceView[]): Shifts {
  const left = new Set(missingFrom(after, before));
  const origins = new Map<number, number>();
  const pair = (fits: (old: PieceView, piece: PieceView) => boolean) => {
    for (const piece of missingFrom(before, after).filter(({ cell }) => !origins.has(cell))) {
      const [nearest] = [...left]
        .filter((old) => old.side === piece.side && fits(old, piece))
        .sort((a, b) => distance(a, piece) - distance(b, piece));
      if (!nearest) continue;
      origins.set(piece.cell, nearest.cell);
      left.delete(nearest);
    }
  };
  pair((old, piece) => old.type === piece.type);
  // A pawn that changes its kind on the way.
  pair((old, piece) => [old.type, piece.type].includes("P") && distance(old, piece) < 2);
  return { origins, gone: [...left] };
}
