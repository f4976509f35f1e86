// What a cube's file and a move file come to, alone or together.

import { orThrow } from "../../engine/engine.ts";
import { allMoves, type Cube, type Moves, type Rubik, type Stage } from "../../engine/rubik.ts";
import { count } from "../../ui/words.ts";
import { isTooLong, TOO_LONG } from "./limit.ts";
import { type Line, lineFrom, sameCube, scripted, seekTo } from "./line.ts";
import { reading } from "./preferences.ts";

const READINGS = {
  slice: "r was read as the inner slice, 2R.",
  wide: "r was read as the wide turn, Rw.",
};

export interface MoveFile {
  name: string;
  text: string;
}

export interface Opening {
  line: Line;
  note: string;
  /** The stages of an unfinished solution, for the solver to go on from. */
  resume?: Stage[];
}

/**
 * The cube that a history was played on, as far as the file tells. One that has no comment to
 * record it may still have the name that Save gave it.
 */
function originOf(rubik: Rubik, { name, text }: MoveFile) {
  const named = Number(/^cube-(\d+)x\1-history/.exec(name)?.[1]);
  const saved = named >= rubik.minSize && named <= rubik.maxSize;
  const { size = saved ? named : undefined, start } = orThrow(rubik.historyOrigin(text));
  return { size, start, saved };
}

function read(rubik: Rubik, { name, text }: MoveFile, cube: Cube) {
  const opened = orThrow(rubik.readMoves(text, cube, reading.value));
  const moves = allMoves(opened.stages);
  if (isTooLong(rubik, cube.size, moves)) throw new Error(TOO_LONG);
  const how = opened.dependsOnLowercase ? ` ${READINGS[reading.value]}` : "";
  const note = `Opened ${name}, with ${count(moves.length, "move")}.${how}`;
  const waitingOn = (line: Line): Opening =>
    opened.unfinished
      ? { line, note, resume: opened.stages }
      : { line: scripted(rubik, line, opened.stages), note };
  return { moves, note, isSolution: opened.isSolution, waitingOn };
}

function history(rubik: Rubik, start: Cube, moves: Moves, at = moves.length): Line {
  return seekTo(rubik, { ...lineFrom(start), moves }, at);
}

/** A cube that the present moves pass through keeps them. */
export function cubeAlone(rubik: Rubik, line: Line, cube: Cube): Line {
  if (sameCube(line.cube, cube)) return line;
  const at = rubik.lastPlace(line.start, line.moves, cube);
  return at < 0 ? lineFrom(cube) : seekTo(rubik, line, at);
}

/** A history opens on its own cube. Other moves wait on the present one, if it has their size. */
export function movesAlone(rubik: Rubik, line: Line, file: MoveFile): Opening {
  const { size = line.cube.size, start, saved } = originOf(rubik, file);
  const on = size === line.cube.size ? line : lineFrom(rubik.solvedCube(size));
  const { moves, note, waitingOn } = read(rubik, file, on.cube);
  if (start) return { line: history(rubik, start, moves), note };
  if (saved && sameCube(rubik.applied(on.start, moves), on.cube)) {
    return { line: on.at > 0 ? on : history(rubik, on.start, moves), note };
  }
  return waitingOn(on);
}

/** A history becomes the cube's past. Other moves wait on it. */
export function together(rubik: Rubik, cube: Cube, file: MoveFile): Opening {
  const { size = cube.size, start, saved } = originOf(rubik, file);
  if (size !== cube.size) {
    throw new Error(`it is for a ${size}×${size} cube, not a ${cube.size}×${cube.size}`);
  }
  const { moves, note, isSolution, waitingOn } = read(rubik, file, cube);
  if (isSolution) return waitingOn(lineFrom(cube));
  const first = start ?? rubik.solvedCube(size);
  const at = rubik.lastPlace(first, moves, cube);
  if (start && at < 0) throw new Error("it is the history of another cube");
  const scrambles = at === moves.length && !rubik.isSolved(cube) && !rubik.solves(cube, moves);
  if (start || scrambles || (saved && at > 0)) {
    return { line: history(rubik, first, moves, at), note };
  }
  if (!saved) return waitingOn(lineFrom(cube));
  return { line: history(rubik, rubik.applied(cube, rubik.inverse(moves)), moves), note };
}
