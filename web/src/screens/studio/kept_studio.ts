import { effect } from "@preact/signals";
import type { Rubik } from "../../engine/rubik.ts";
import { keptLine, readLine } from "./address.ts";
import { keep, kept } from "./kept_text.ts";
import { lineFrom } from "./line.ts";
import { type Solver, Studio } from "./studio.ts";
import { readUndoHistory } from "./undo_history.ts";

/** Playback changes the line too often to store each. */
const KEEP_AFTER_MS = 500;

export function resumedStudio(rubik: Rubik, solver: Solver): Studio {
  const line = kept("line", (text) => readLine(rubik, text)) ?? lineFrom(rubik.solvedCube(3));
  return new Studio(rubik, line, solver, kept("undo", readUndoHistory));
}

/**
 * Stores the work soon after each change. `flush` stores it now, if it has changed: a tab that was
 * left idle must not write over another's later work as it closes.
 */
export function keepStudio({ rubik, line, history }: Studio) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    keep("line", keptLine(rubik, line.peek()));
    keep("undo", JSON.stringify(history.peek()));
  };
  const stop = effect(() => {
    void [line.value, history.value];
    clearTimeout(timer);
    timer = setTimeout(flush, KEEP_AFTER_MS);
  });
  return { flush, stop };
}
