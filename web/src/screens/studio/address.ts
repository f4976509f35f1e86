// A line as the part of a link after `#`: a `size` or the facelets of a `cube`, then any number of
// `moves` (played) and `then` (waiting). `stage` names the moves that follow it.

import { orThrow } from "../../engine/engine.ts";
import { type Cube, joined, type Moves, type Rubik, type Stage } from "../../engine/rubik.ts";
import { isTooLong, layerTurns, MOST_LAYER_TURNS, TOO_LONG } from "./limit.ts";
import { type Line, lineFrom, placedStages, scripted, seekTo } from "./line.ts";

/** Whether the link would be read back. */
export function fitsLink(rubik: Rubik, { start, moves }: Line): boolean {
  return !isTooLong(rubik, start.size, moves);
}

/** As much of the line as can be read back: all of it, or else its cube. */
export function keptLine(rubik: Rubik, line: Line): string {
  return writeLine(rubik, fitsLink(rubik, line) ? line : lineFrom(line.cube));
}

export function writeLine(rubik: Rubik, line: Line): string {
  const { start, moves, at, script } = line;
  const facelets = rubik.facelets(start);
  const plain = facelets === rubik.facelets(rubik.solvedCube(start.size));
  const fields = new URLSearchParams(plain ? { size: `${start.size}` } : { cube: facelets });
  const add = (part: Moves, done: number) => {
    const text = (some: Moves) => rubik.movesText(start.size, some, "standard");
    if (Math.min(done, part.length) > 0) fields.append("moves", text(part.subarray(0, done)));
    if (done < part.length) fields.append("then", text(part.subarray(done)));
  };
  add(moves.subarray(0, script?.from), at);
  for (const stage of placedStages(line)) {
    fields.append("stage", stage.name);
    add(stage.moves, stage.done);
  }
  return fields.toString().replaceAll("%27", "'");
}

function readStart(rubik: Rubik, fields: URLSearchParams): Cube {
  const facelets = fields.get("cube");
  if (facelets !== null) return orThrow(rubik.parseFacelets(facelets));
  const size = Number(fields.get("size") ?? 3);
  if (Number.isInteger(size) && size >= rubik.minSize && size <= rubik.maxSize) {
    return rubik.solvedCube(size);
  }
  throw new Error(`the size must be a whole number from ${rubik.minSize} to ${rubik.maxSize}`);
}

/** Throws an Error that names the fault. */
export function readLine(rubik: Rubik, text: string): Line {
  const fields = new URLSearchParams(text);
  const start = readStart(rubik, fields);
  const history: Stage = { name: "", moves: new Uint32Array() };
  const parts = [history];
  let [at, total, turns] = [0, 0, 0];
  for (const [key, value] of fields) {
    if (key === "stage") parts.push({ name: value, moves: new Uint32Array() });
    if (key !== "moves" && key !== "then") continue;
    const formula = rubik.parseMoves(start.size, value, "slice");
    if (formula instanceof Error) throw formula;
    turns += layerTurns(rubik, start.size, formula.moves);
    if (turns > MOST_LAYER_TURNS) throw new Error(TOO_LONG);
    total += formula.moves.length;
    if (key === "moves") at = total;
    const part = parts.at(-1) ?? history;
    part.moves = joined([part.moves, formula.moves]);
  }
  const stages = parts.slice(1);
  const line = { ...lineFrom(start), moves: history.moves };
  if (stages.length === 0) return seekTo(rubik, line, at);
  return seekTo(rubik, scripted(rubik, seekTo(rubik, line, Infinity), stages), at);
}
