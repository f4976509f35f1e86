import { reducedMotion } from "../settings/appearance.ts";

const MOVE_MS = 220;

/** How long an animation may take: no time, for those who ask for less motion. */
export function durationMs(wantedMs: number): number {
  return reducedMotion.peek() ? 0 : wantedMs;
}

/** How long a piece takes to cross a flat board. */
export function moveDurationMs(): number {
  return durationMs(MOVE_MS);
}
