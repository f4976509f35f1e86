export const HOUR = 60;
export const DAY = 24 * HOUR;

/** In minutes. */
export const DURATIONS = [
  [15, "15 minutes"],
  [HOUR, "1 hour"],
  [DAY, "1 day"],
  [7 * DAY, "1 week"],
  [30 * DAY, "30 days"],
] as const;
