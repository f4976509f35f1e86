import type { TimeControl } from "../net/protocol.gen.ts";
import { count } from "../ui/words.ts";
import type { TableState } from "./table.ts";

/** Below this, a clock shows tenths of a second. */
export const LOW_TIME_MS = 10_000;

export const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** From when a side's clock runs, by `performance.now()`; Infinity while it stands still. */
export function runningSince(table: TableState, side: number): number {
  const runs = table.turn === side && table.firstMoveMs === undefined;
  return runs ? table.receivedAt + table.clockStartsInMs : Infinity;
}

/** What a side has left at `now`, or null with no clock. Only the server calls a flag. */
export function timeLeft(table: TableState, side: number, now: number): number | null {
  const left = table.clocksMs?.[table.seats.findIndex((seat) => seat.side === side)];
  if (left === undefined) return null;
  return Math.max(0, left - Math.max(0, now - runningSince(table, side)));
}

/** What a side had left when the game was so many steps long, or null with no clock. */
export function timeAfter(table: TableState, side: number, steps: number): number | null {
  return table.clocksAfter?.(steps)[table.seats.findIndex((seat) => seat.side === side)] ?? null;
}

/** "2d 23h", "1:02:03", "9:59" or "0:09.4", never more than is left. */
export function formatClock(ms: number): string {
  if (ms >= DAY_MS) return `${Math.floor(ms / DAY_MS)}d ${Math.floor((ms % DAY_MS) / HOUR_MS)}h`;
  const seconds = Math.floor(ms / 1000);
  const pad = (part: number) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
  const tenths = ms < LOW_TIME_MS ? `.${Math.floor(ms / 100) % 10}` : "";
  return `${minutes}:${pad(seconds)}${tenths}`;
}

/** "25 s", or a clock's reading from a minute up. */
export function formatCountdown(ms: number): string {
  return ms < MINUTE_MS ? `${Math.floor(ms / 1000)}\u00a0s` : formatClock(ms);
}

/** "2 d", "5 h", "9 min" or "45 s", for a place that should not change each second. */
export function formatRoughly(ms: number): string {
  const units = [
    [DAY_MS, "d"],
    [HOUR_MS, "h"],
    [MINUTE_MS, "min"],
  ] as const;
  const [size, unit] = units.find(([least]) => ms >= least) ?? [1000, "s"];
  return `${Math.max(0, Math.floor(ms / size))} ${unit}`;
}

/** How long a running clock with `ms` left keeps its reading. */
export function untilNextTick(ms: number): number {
  return (ms % (ms < LOW_TIME_MS ? 100 : 1000)) + 1;
}

/** "10 min + 5 s" or "3 days a move". */
export function formatTimeControl(clock: TimeControl | null): string {
  if (!clock) return "No clock";
  if ("days" in clock) return `${count(clock.days, "day")} a move`;
  const seconds = clock.initial_ms / 1000;
  const initial = seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
  return clock.increment_ms > 0 ? `${initial} + ${clock.increment_ms / 1000} s` : initial;
}
