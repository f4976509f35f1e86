import type { MoveEntry, Source } from "../table/move_entry.ts";
import type { GestureHandlers } from "./gesture.ts";

/** A press on a cell, which may become a tap there or a drag of its piece. */
export interface PieceGrip {
  cell: number;
  movable: boolean;
  /** What was in hand before the press. */
  before: Source | undefined;
  /** Whether the press or the drag has taken the piece up. */
  taken: boolean;
}

/** How a board shows a dragged piece. */
interface Hand {
  carry(cell: number, event: PointerEvent): void;
  /** Called before a move that ends a drag on this cell, which needs no animation. */
  land(cell: number): void;
}

/** Moving by taps and by drags, on the flat boards and on the 3D chess board alike. */
export function pieceGestures(entry: MoveEntry, hand: Hand) {
  const inHand = (cell: number) => entry.source.peek()?.from === cell;
  const plays = (cell: number) => entry.targets.peek().has(cell);
  const tap = ({ cell, before, taken }: PieceGrip) => {
    // A piece that has come into the hand since the press was not meant to go there.
    if (!taken && (entry.source.peek() === before || !plays(cell))) entry.press(cell);
  };
  return {
    plays,
    tap,
    press(cell: number | undefined, event: PointerEvent): PieceGrip | undefined {
      if (cell === undefined || event.button !== 0) return undefined;
      const before = entry.source.peek();
      const movable = entry.movable.peek().has(cell);
      // A piece that is also a target, such as a castling rook, is taken up only by a drag.
      const taken = movable && !inHand(cell) && !plays(cell);
      if (taken) entry.press(cell);
      return { cell, movable, before, taken };
    },
    drag(grip: PieceGrip, event: PointerEvent): void {
      if (!grip.movable) return;
      if (!grip.taken && !inHand(grip.cell)) entry.pick(grip.cell);
      grip.taken = true;
      if (inHand(grip.cell)) hand.carry(grip.cell, event);
    },
    drop({ cell, before }: PieceGrip, to: number | undefined): void {
      // The piece may have been captured, or put back, while it was carried.
      if (!inHand(cell)) return;
      if (to === undefined || (to === cell && before?.from === cell)) entry.cancel();
      else if (to !== cell) {
        if (plays(to)) hand.land(to);
        entry.drop(to);
      }
    },
    cancel({ cell, taken }: PieceGrip): void {
      if (taken && inHand(cell)) entry.cancel();
    },
  } satisfies GestureHandlers<PieceGrip>;
}
