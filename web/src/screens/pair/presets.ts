import type { RulesInfo, TimeControl } from "../../net/protocol.gen.ts";
import { MINUTE_MS } from "../../table/clock.ts";
import { count } from "../../ui/words.ts";

type Preset = [name: string, speed: string, clock: TimeControl];

function bank(minutes: number, increment: number, speed: string): Preset {
  const clock = { initial_ms: minutes * MINUTE_MS, increment_ms: increment * 1000 };
  return [`${minutes} + ${increment}`, speed, clock];
}

function days(amount: number): Preset {
  return [count(amount, "day"), "A move", { days: amount }];
}

/** Few, since only seeks with the same clock meet. */
export const PRESETS: Record<RulesInfo["family"], Preset[]> = {
  chess: [
    bank(1, 0, "Bullet"),
    bank(2, 1, "Bullet"),
    bank(3, 2, "Blitz"),
    bank(5, 3, "Blitz"),
    bank(10, 5, "Rapid"),
    bank(15, 10, "Rapid"),
    bank(30, 20, "Classical"),
    days(1),
    days(3),
  ],
  cube: [
    bank(3, 5, "Blitz"),
    bank(5, 10, "Rapid"),
    bank(10, 10, "Rapid"),
    bank(20, 15, "Classical"),
    days(1),
    days(3),
  ],
};
