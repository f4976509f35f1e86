import { effect } from "@preact/signals";
import type { Rubik } from "../../engine/rubik.ts";
import { keptLine, readLine } from "./address.ts";
import { keep, kept } from "./kept_text.ts";
import { lineFrom, scripted } from "./line.ts";
import { type NewSolver, Studio } from "./studio.ts";
import { readUndoHistory } from "./undo_history.ts";

/** Playback changes the line too often to store each. */
const KEEP_AFTER_MS = 500;

export function resumedStudio(rubik: Rubik, newSolver: NewSolver): Studio {
  const line = kept("line", (text) => readLine(rubik, text)) ?? lineFrom(rubik.solvedCube(3));
  const found = kept("shorter", (text) => readLine(rubik, text).script);
  const stopped = kept("stopped", (text) => readLine(rubik, text).cube);
  const earlier = { found: found?.solves ? found : undefined, stopped };
  return new Studio(rubik, line, newSolver, kept("undo", readUndoHistory), earlier);
}

/**
 * Stores the work soon after each change. `flush` stores it now, if it has changed: a tab that was
 * left idle must not write over another's later work as it closes.
 */
export function keepStudio({ rubik, line, history, shorter }: Studio) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    keep("line", keptLine(rubik, line.peek()));
    keep("undo", JSON.stringify(history.peek()));
  };
  const stopWork = effect(() => {
    void [line.value, history.value];
    clearTimeout(timer);
    timer = setTimeout(flush, KEEP_AFTER_MS);
  });
  // Apart from the work, since a search may end in a tab that is idle.
  const stopShorter = effect(() => {
    const found = shorter.found.value;
    if (found)
      keep("shorter", keptLine(rubik, scripted(rubik, lineFrom(found.start), found.stages)));
    const stopped = shorter.stopped.value;
    if (stopped) keep("stopped", keptLine(rubik, lineFrom(stopped)));
  });
  return {
    flush,
    stop() {
      stopWork();
      stopShorter();
    },
  };
}
