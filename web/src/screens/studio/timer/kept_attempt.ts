// What a reload, or a return to the timer, takes up again.

import { allSizes, type Rubik } from "../../../engine/rubik.ts";
import { tabStore } from "../../../storage.ts";
import { keptLine, readLine } from "../address.ts";
import { keep, kept } from "../kept_text.ts";
import type { Line } from "../line.ts";
import type { Puzzle, Scramble } from "./solve.ts";
import { IDLE, interrupted, type Stopwatch } from "./stopwatch.ts";

/** The digit is the version of the stored form. An attempt is one tab's alone. */
const KEY = "sixfold.attempt.1";

export interface Attempt {
  task: Puzzle & Scramble;
  watch: Stopwatch;
  /** The turns made so far on the screen. */
  line?: Line;
}

/** The page's clock begins again with each load, so a stored moment is the calendar's. */
function shifted(watch: Stopwatch, direction: 1 | -1): Stopwatch {
  if (watch.phase !== "running" && watch.phase !== "inspecting") return IDLE;
  return { ...watch, since: watch.since + direction * (Date.now() - performance.now()) };
}

function puzzleIn(rubik: Rubik, { size, onScreen }: Puzzle): Puzzle {
  if (!allSizes(rubik).includes(size)) throw new Error("no such size");
  return { size, onScreen: onScreen === true };
}

export function keepAttempt(rubik: Rubik, { task, watch, line }: Attempt): void {
  const stored = {
    task,
    watch: shifted(interrupted(watch), 1),
    line: line && keptLine(rubik, line),
  };
  tabStore.set(KEY, JSON.stringify(stored));
}

export function keptAttempt(rubik: Rubik): Attempt | undefined {
  return tabStore.read(KEY, (text) => {
    const { task, watch, line } = JSON.parse(text);
    const { seed, length } = task;
    if (![seed, length].every(Number.isSafeInteger)) return undefined;
    return {
      task: { ...puzzleIn(rubik, task), seed, length },
      watch: shifted(watch, -1),
      line: line && readLine(rubik, line),
    };
  });
}

export function keepPuzzle({ size, onScreen }: Puzzle): void {
  keep("timer", JSON.stringify({ size, onScreen }));
}

export function keptPuzzle(rubik: Rubik): Puzzle | undefined {
  return kept("timer", (text) => puzzleIn(rubik, JSON.parse(text)));
}
