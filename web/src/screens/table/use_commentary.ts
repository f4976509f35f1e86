import { useEffect, useRef } from "preact/hooks";
import type { Play } from "../../table/play.ts";
import { announce } from "../../ui/announce.tsx";
import { describeStep, newsSince } from "./commentary.ts";

/** Someone who holds an arrow key down hears only where they stop. */
const SETTLING_MS = 250;

/** Tells a screen reader what happens at the table, and each position that is stepped to. */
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
}
