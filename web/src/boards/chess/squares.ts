import type { Arrow } from "../../engine/engine.ts";

const FROM_WHITE = Array.from({ length: 64 }, (_, index) => index ^ 56);
const FROM_BLACK = FROM_WHITE.toReversed();

/** The squares in reading order. */
export function squaresInView(flipped: boolean): readonly number[] {
  return flipped ? FROM_BLACK : FROM_WHITE;
}

/** A square's column and row on the screen, from the top left. */
export function placeOf(cell: number, flipped: boolean): { x: number; y: number } {
  const index = flipped ? cell ^ 7 : cell ^ 56;
  return { x: index % 8, y: index >> 3 };
}

/** The position of an element as large as a square, inside the board. */
export function squareStyle(cell: number, flipped: boolean): { left: string; top: string } {
  const { x, y } = placeOf(cell, flipped);
  return { left: `${x * 12.5}%`, top: `${y * 12.5}%` };
}

/** The two squares of a move in machine form, such as "e2e4". */
export function arrowOf(action: string): Arrow {
  const square = (at: number) => action.charCodeAt(at) - 97 + 8 * (Number(action[at + 1]) - 1);
  return { from: square(0), to: square(2) };
}
