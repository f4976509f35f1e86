import type { Ladder } from "../../net/api.gen.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { defaultClock } from "../../table/default_clock.ts";
import { sidesOf } from "../../table/seats.ts";
import type { QuickGame } from "../home/quick_start.tsx";

export function gamesOn({ rungs }: Ladder): number {
  return rungs.reduce((sum, { games }) => sum + games, 0);
}

/** A game that counts for the ladder. In a duel the first move goes to each side by turns. */
export function ladderGame(rules: RulesInfo, ladder: Ladder, level: number): QuickGame {
  const sides = rules.lineups[0]?.sides ?? "";
  const seats = sidesOf(sides);
  const side = seats.length === 2 ? seats[gamesOn(ladder) % 2] : undefined;
  return { rules: rules.key, sides, side, level, clock: defaultClock(sides), ladder: true };
}
