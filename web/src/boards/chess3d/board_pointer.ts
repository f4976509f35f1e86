import type { MoveEntry } from "../../table/move_entry.ts";
import type { GestureHandlers } from "../gesture.ts";
import { type PieceGrip, pieceGestures } from "../piece_gestures.ts";
import type { ChessScene } from "./chess_scene.ts";

export interface BoardEvents {
  entry: MoveEntry;
  /** The main button has pressed a piece or tapped a square; or, with undefined, beside the board. */
  onPress(cell: number | undefined): void;
  /** A drag with the right button; for a click, both ends are the same. */
  onArrow(from: number, to: number, keys: MouseEvent): void;
}

/** With neither, the press is beside the board. */
interface Grip {
  piece?: PieceGrip;
  arrow?: { from: number; keys: MouseEvent };
}

/** A drag carries a piece that can move, or draws an arrow. Any other is the camera's. */
export function boardGestures(
  scene: ChessScene | undefined,
  board: BoardEvents,
): GestureHandlers<Grip> {
  if (!scene) return { press: () => undefined };
  const pieces = pieceGestures(board.entry, {
    carry: (cell, event) => scene.carry(cell, event),
    land: (cell) => scene.land(cell),
  });
  return {
    cellAt: (event) => scene.cellAt(event),
    groundAt: (event) => scene.squareAt(event),
    plays: pieces.plays,
    press(cell, event) {
      const drawing = event.button === 2 && cell !== undefined;
      if (!drawing && event.button !== 0) return undefined;
      const piece = pieces.press(cell, event);
      if (piece?.movable) board.onPress(cell);
      scene.orbit.held = drawing || !!piece?.movable;
      return drawing ? { arrow: { from: cell, keys: event } } : { piece };
    },
    tap({ piece, arrow }) {
      if (arrow) return board.onArrow(arrow.from, arrow.from, arrow.keys);
      board.onPress(piece?.cell);
      if (piece) pieces.tap(piece);
    },
    drag({ piece }, event) {
      if (!piece?.movable) return;
      pieces.drag(piece, event);
      scene.aim(scene.squareAt(event));
    },
    drop({ piece, arrow }, to, keys) {
      if (piece?.movable) pieces.drop(piece, to);
      else if (arrow && to !== undefined) board.onArrow(arrow.from, to, keys);
    },
    cancel: ({ piece }) => piece && pieces.cancel(piece),
    release() {
      scene.letGo();
      scene.orbit.held = false;
    },
  };
}
