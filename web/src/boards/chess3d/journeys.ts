import type { ChessPiece } from "./chess_picture.ts";

/** Castling moves two pieces; more than this is a jump to another position. */
const MAX_MOVERS = 2;

/** How one position became the next. */
export interface Change {
  /** The square that each moved piece came from, by the square that it is on now. */
  origins: Map<number, number>;
  taken: ChessPiece[];
}

/** Pairs the pieces that left with those that came. Undefined if the positions are the same. */
export function changeBetween(
  before: readonly ChessPiece[],
  after: readonly ChessPiece[],
): Change | undefined {
  const missingFrom = (others: readonly ChessPiece[]) => (piece: ChessPiece) =>
    !others.some(
      ({ cell, side, type }) => cell === piece.cell && side === piece.side && type === piece.type,
    );
  const left = before.filter(missingFrom(after));
  const came = after.filter(missingFrom(before));
  if (left.length + came.length === 0) return undefined;
  const origins = new Map<number, number>();
  if (came.length > MAX_MOVERS || left.length > MAX_MOVERS) return { origins, taken: [] };
  for (const { cell, side, type } of came) {
    const own = left.filter((piece) => piece.side === side);
    // A promoted piece left as a pawn.
    const source = own.find((piece) => piece.type === type) ?? own[0];
    if (!source) continue;
    origins.set(cell, source.cell);
    left.splice(left.indexOf(source), 1);
  }
  return { origins, taken: origins.size > 0 ? left : [] };
}
