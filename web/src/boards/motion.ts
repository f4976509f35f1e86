const MOVE_MS = 220;

/** How long a piece takes to cross the board: no time, for those who ask for less motion. */
export function moveDurationMs(): number {
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : MOVE_MS;
}
