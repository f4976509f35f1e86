export const PENALTIES = ["none", "+2", "DNF"] as const;
export type Penalty = (typeof PENALTIES)[number];

/** Times are compared only within one of these. */
export interface Puzzle {
  size: number;
  onScreen: boolean;
}

/** With the puzzle's size, these fix the moves. */
export interface Scramble {
  seed: number;
  length: number;
}

export interface Solve extends Puzzle, Scramble {
  id: string;
  /** When it ended, in milliseconds since 1970. */
  at: number;
  /** Without the penalty. */
  timeMs: number;
  penalty: Penalty;
}

/** The result of a solve that did not finish, which is worse than any time. */
export const DNF = Infinity;

/** A single time is truncated, not rounded. */
export function hundredthsOf(ms: number): number {
  return Math.floor(ms / 10);
}

/** In hundredths of a second, with the penalty. */
export function resultOf({ timeMs, penalty }: Pick<Solve, "timeMs" | "penalty">): number {
  return penalty === "DNF" ? DNF : hundredthsOf(timeMs) + (penalty === "+2" ? 200 : 0);
}

/** As "9.07", "1:02.50", "1:00:00.00" or "DNF", and a dash for none. */
export function formatResult(hundredths: number | undefined): string {
  if (hundredths === undefined) return "–";
  if (hundredths === DNF) return "DNF";
  const two = (part: number) => String(Math.floor(part)).padStart(2, "0");
  const seconds = hundredths / 100;
  const clock = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(two).join(":");
  return `${clock.replace(/^[0:]+(?=\d)/, "")}.${two(hundredths % 100)}`;
}

/** A plus marks a result that includes two seconds' penalty. */
export function formatSolve(solve: Solve): string {
  return formatResult(resultOf(solve)) + (solve.penalty === "+2" ? "+" : "");
}
