import { type ReadonlySignal, signal } from "@preact/signals";
import type { Connection } from "./connection.ts";

export interface OwnTurn {
  table: string;
  /** By `performance.now()`; Infinity without a clock. */
  deadline: number;
}

/** The games in which it is our move, the most urgent first. */
export function followTurns(connection: Connection): ReadonlySignal<OwnTurn[]> {
  const turns = signal<OwnTurn[]>([]);
  connection.subscribe({
    watch: () => ({ type: "turns.watch" }),
    unwatch: { type: "turns.unwatch" },
    receive: (message) => {
      if (message.type !== "turns") return;
      const now = performance.now();
      turns.value = message.turns
        .map(({ table, left_ms }) => ({ table, deadline: now + (left_ms ?? Infinity) }))
        .sort((a, b) => a.deadline - b.deadline || 0);
    },
  });
  connection.shutOut.subscribe((out) => {
    if (out) turns.value = [];
  });
  return turns;
}
