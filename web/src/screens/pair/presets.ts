import type { RulesInfo, TimeControl } from "../../net/protocol.gen.ts";
import { MINUTE_MS } from "../../table/clock.ts";
import { sidesOf } from "../../table/seats.ts";
import { count } from "../../ui/words.ts";

export type Preset = [name: string, speed: string, clock: TimeControl];

function bank(minutes: number, increment: number, speed: string): Preset {
  const clock = { initial_ms: minutes * MINUTE_MS, increment_ms: increment * 1000 };
  return [`${minutes} + ${increment}`, speed, clock];
}

function days(amount: number): Preset {
  return [count(amount, "day"), "A move", { days: amount }];
}

const CHESS = [
  bank(1, 0, "Bullet"),
  bank(2, 1, "Bullet"),
  bank(3, 2, "Blitz"),
  bank(5, 3, "Blitz"),
  bank(10, 5, "Rapid"),
  bank(15, 10, "Rapid"),
  bank(30, 20, "Classical"),
];
const CUBE_DUEL = [
  bank(3, 5, "Blitz"),
  bank(5, 5, "Rapid"),
  bank(10, 5, "Rapid"),
  bank(20, 15, "Classical"),
];
const CUBE_CROWD = [
  bank(2, 3, "Blitz"),
  bank(3, 5, "Blitz"),
  bank(5, 10, "Rapid"),
  bank(10, 10, "Rapid"),
];

/** The clocks to seek with. They are few, since only seeks with the same clock meet. */
export function presetsFor(family: RulesInfo["family"], lineup: string): Preset[] {
  const cube = sidesOf(lineup).length > 2 ? CUBE_CROWD : CUBE_DUEL;
  return [...(family === "chess" ? CHESS : cube), days(1), days(3)];
}

const TYPICAL_MOVES = 20;
const ROUNDED_TO_MINUTES = 5;

/** About how long a game of more than two sides lasts if all use their time, in minutes. */
export function crowdMinutes(lineup: string, clock: TimeControl): number | undefined {
  const sides = sidesOf(lineup).length;
  if (sides <= 2 || "days" in clock) return undefined;
  const minutes = (sides * (clock.initial_ms + TYPICAL_MOVES * clock.increment_ms)) / MINUTE_MS;
  return ROUNDED_TO_MINUTES * Math.round(minutes / ROUNDED_TO_MINUTES);
}
