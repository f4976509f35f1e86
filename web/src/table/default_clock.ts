import type { TimeBank } from "../net/protocol.gen.ts";
import { MINUTE_MS } from "./clock.ts";
import { sidesOf } from "./seats.ts";

/** Six people who make 20 moves each can use 28 minutes between them. */
const CROWD: TimeBank = { initial_ms: 3 * MINUTE_MS, increment_ms: 5000 };
const DUEL: TimeBank = { initial_ms: 10 * MINUTE_MS, increment_ms: 5000 };

/** The clock of a table with this line-up, unless its host chooses another. */
export function defaultClock(sides: string): TimeBank {
  return sidesOf(sides).length > 2 ? CROWD : DUEL;
}
