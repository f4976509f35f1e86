import {
  allMoves,
  type Cube,
  joined,
  type Moves,
  type Rubik,
  type Stage,
  type Sweep,
} from "../../engine/rubik.ts";

/** The end of a line that was loaded to be played: a solution, a formula or a file. */
export interface Script {
  /** How many of the line's moves come before it. */
  from: number;
  start: Cube;
  stages: Stage[];
  /** Whether a replay by the engine's separate code ends on a solved cube. */
  solves: boolean;
}

/** A cube and its history. The first `at` moves lead from `start` to `cube`, and the rest wait. */
export interface Line {
  start: Cube;
  moves: Moves;
  at: number;
  cube: Cube;
  script?: Script;
}

export function lineFrom(start: Cube): Line {
  return { start, moves: new Uint32Array(), at: 0, cube: start };
}

export function sameCube(one: Cube, other: Cube): boolean {
  return one.size === other.size && one.stickers.every((paint, at) => paint === other.stickers[at]);
}

export function played({ moves, at }: Line): Moves {
  return moves.subarray(0, at);
}

export function seekTo(rubik: Rubik, line: Line, wanted: number): Line {
  const at = Math.max(0, Math.min(wanted, line.moves.length));
  if (at === line.at) return line;
  const way =
    at > line.at
      ? line.moves.subarray(line.at, at)
      : rubik.inverse(line.moves.subarray(at, line.at));
  return { ...line, at, cube: rubik.applied(line.cube, way) };
}

/** Whether these are the next of the moves that wait. */
export function comesNext(line: Line, moves: Moves): boolean {
  return moves.every((move, index) => move === line.moves[line.at + index]);
}

/** Forgets the moves that wait, unless these are the next of them: a solution can be followed. */
export function turned(rubik: Rubik, line: Line, moves: Moves): Line {
  const longer = { ...line, moves: joined([played(line), moves]), script: undefined };
  return seekTo(rubik, comesNext(line, moves) ? line : longer, line.at + moves.length);
}

/** The turn that leads from one line's cube to the other's, if they are one move apart. */
export function sweepBetween(rubik: Rubik, from: Line, to: Line): Sweep | undefined {
  const by = to.at - from.at;
  const [shorter, longer] = by > 0 ? [from, to] : [to, from];
  const move = longer.moves[shorter.at];
  if (Math.abs(by) !== 1 || move === undefined || from.cube.size !== to.cube.size) return undefined;
  if (!sameCube(rubik.applied(shorter.cube, Uint32Array.of(move)), longer.cube)) return undefined;
  const sweep = rubik.sweepOf(to.cube.size, move);
  return { ...sweep, quarters: by * sweep.quarters };
}

/** Puts the stages in place of the moves that wait. */
export function scripted(rubik: Rubik, line: Line, stages: Stage[]): Line {
  const moves = allMoves(stages);
  const solves = rubik.solves(line.cube, moves);
  const script = { from: line.at, start: line.cube, stages, solves };
  return { ...line, moves: joined([played(line), moves]), script };
}

/** The script, unless moves before it have been undone. */
export function openScript({ script, at }: Line): Script | undefined {
  return script && at >= script.from ? script : undefined;
}

/** Each stage with the number of the line's moves before it, and how many of its own are played. */
export function placedStages({ script, at }: Line): (Stage & { from: number; done: number })[] {
  let next = script?.from ?? 0;
  return (script?.stages ?? []).map((stage) => {
    const from = next;
    next += stage.moves.length;
    return { ...stage, from, done: Math.max(0, Math.min(at, next) - from) };
  });
}
