// The timer's states. Every moment is in milliseconds on one clock, which is passed in.

import type { Penalty } from "./solve.ts";

export const HOLD_MS = 400;
export const INSPECTION_MS = 15_000;
const INSPECTION_DNF_MS = 17_000;
/** A press sooner than this is a bounce of the start. No cube has been solved so fast. */
export const BOUNCE_MS = 250;
/** So long after a stop nothing starts, for both hands come down and some tap twice. */
export const REST_MS = 600;

export type Stopwatch =
  | { phase: "idle" }
  /** Pressed, and the release begins the inspection. */
  | { phase: "armed" }
  | { phase: "inspecting"; since: number }
  | { phase: "holding" | "ready"; since: number; inspectedSince?: number }
  | { phase: "running"; since: number; penalty: Penalty }
  | { phase: "stopped"; since: number; timeMs: number; penalty: Penalty };

export const IDLE: Stopwatch = { phase: "idle" };

export function inspectionPenalty(inspectedMs: number): Penalty {
  if (inspectedMs >= INSPECTION_DNF_MS) return "DNF";
  return inspectedMs >= INSPECTION_MS ? "+2" : "none";
}

/** When the inspection began, if one is going on. */
export function inspectionStart(watch: Stopwatch): number | undefined {
  if (watch.phase === "inspecting") return watch.since;
  return "inspectedSince" in watch ? watch.inspectedSince : undefined;
}

/** What the passing of time alone does. */
export function ticked(watch: Stopwatch, now: number): Stopwatch {
  if (watch.phase === "holding" && now - watch.since >= HOLD_MS)
    return { ...watch, phase: "ready" };
  return watch.phase === "stopped" && now - watch.since >= REST_MS ? IDLE : watch;
}

export function stopped(watch: Stopwatch, now: number): Stopwatch {
  if (watch.phase !== "running") return watch;
  const timeMs = Math.max(0, Math.floor(now - watch.since));
  return { phase: "stopped", since: now, timeMs, penalty: watch.penalty };
}

export function pressed(before: Stopwatch, now: number, inspects: boolean): Stopwatch {
  const watch = ticked(before, now);
  switch (watch.phase) {
    case "idle":
      return inspects ? { phase: "armed" } : { phase: "holding", since: now };
    case "inspecting":
      return { phase: "holding", since: now, inspectedSince: watch.since };
    case "running":
      return now - watch.since < BOUNCE_MS ? watch : stopped(watch, now);
    default:
      return watch;
  }
}

/** The press has ended without a release, as when the window loses the focus. */
export function interrupted(watch: Stopwatch): Stopwatch {
  if (!["armed", "holding", "ready"].includes(watch.phase)) return watch;
  const since = inspectionStart(watch);
  return since === undefined ? IDLE : { phase: "inspecting", since };
}

export function released(before: Stopwatch, now: number): Stopwatch {
  const watch = ticked(before, now);
  if (watch.phase === "armed") return { phase: "inspecting", since: now };
  if (watch.phase !== "ready") return interrupted(watch);
  const penalty = inspectionPenalty(now - (watch.inspectedSince ?? now));
  return { phase: "running", since: now, penalty };
}
