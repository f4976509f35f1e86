// A few letters can expand to a million moves, and the page stands still while it applies them.

import type { Moves, Rubik } from "../../engine/rubik.ts";

/** Each layer of a block counts, as it does in the work and in a saved history. */
export const MOST_LAYER_TURNS = 100_000;

export const TOO_LONG = `it turns more than ${MOST_LAYER_TURNS.toLocaleString("en")} layers`;

/** Stops counting once it is past the limit. */
export function layerTurns(rubik: Rubik, size: number, moves: Moves): number {
  let turns = 0;
  for (const move of moves) {
    const { first, last } = rubik.sweepOf(size, move);
    turns += last - first + 1;
    if (turns > MOST_LAYER_TURNS) break;
  }
  return turns;
}

export function isTooLong(rubik: Rubik, size: number, moves: Moves): boolean {
  return layerTurns(rubik, size, moves) > MOST_LAYER_TURNS;
}

/** As `parseMoves`, and a formula that is too long is at fault as a whole. */
export function readFormula(rubik: Rubik, size: number, text: string, reading: "slice" | "wide") {
  const formula = rubik.parseMoves(size, text, reading);
  if (formula instanceof Error || !isTooLong(rubik, size, formula.moves)) return formula;
  return Object.assign(new Error(TOO_LONG), { start: 0, end: text.length });
}
