import type { PieceView, View } from "../../../engine/engine.ts";
import { groupBy } from "../../../ui/group_by.ts";

const PIECE_SCALE = 0.95;
const DISC_HEIGHT = 0.12;
/** The share of a cell that the discs under a stack's top piece may fill. */
const MAX_PILE = 0.42;

/** A cell's pieces as they are drawn: the top one, on a disc for each of the others. */
export interface Stack {
  cell: number;
  top: PieceView;
  /** From the bottom up. */
  under: PieceView[];
  /** The height of the discs together. */
  pile: number;
  /** The top piece's. */
  scale: number;
}

export function stacksOf({ pieces }: View): Stack[] {
  return [...groupBy(pieces, ({ cell }) => cell)].flatMap(([cell, here]) => {
    const under = here.toSorted((a, b) => a.height - b.height);
    const top = under.pop();
    const pile = Math.min(under.length * DISC_HEIGHT, MAX_PILE);
    return top ? [{ cell, top, under, pile, scale: PIECE_SCALE * (1 - 0.8 * pile) }] : [];
  });
}
