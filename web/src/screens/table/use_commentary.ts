import { useEffect, useRef } from "preact/hooks";
import { LOW_TIME_MS, runningSince, timeLeft } from "../../table/clock.ts";
import type { Play } from "../../table/play.ts";
import { announce } from "../../ui/announce.tsx";
import { describeStep, newsSince } from "./commentary.ts";

/** Someone who holds an arrow key down hears only where they stop. */
const SETTLING_MS = 250;
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Tells a screen reader what happens at the table, each position stepped to, and of low time. */
export function useCommentary(play: Play): void {
  const table = play.table.value;
  const at = play.at.value;
  const told = useRef({ table, at });
  useEffect(() => {
    const before = told.current;
    told.current = { table: play.table.peek(), at: play.at.peek() };
    for (const line of newsSince(play, before.table)) announce(line);
    if (before.at === told.current.at || before.table.steps !== told.current.table.steps) return;
    const timer = setTimeout(() => announce(describeStep(play, at)), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [table, at]);

  const side = play.seat.value?.side;
  useEffect(() => {
    if (side === undefined) return;
    const now = performance.now();
    const ample = (timeLeft(table, side, now) ?? 0) - LOW_TIME_MS;
    const delay = Math.max(0, runningSince(table, side) - now) + ample;
    if (ample <= 0 || delay > LONGEST_TIMER_MS) return;
    const timer = setTimeout(() => announce(`${LOW_TIME_MS / 1000} seconds left.`), delay);
    return () => clearTimeout(timer);
  }, [table, side]);
}
