import type { Created } from "../../net/protocol.gen.ts";
import { flag } from "../../settings/setting.ts";
import { defaultClock } from "../../table/default_clock.ts";
import { keyOf } from "../../ui/rules_title.ts";
import type { QuickGame } from "./quick_start.tsx";

/** Low enough to be reached in about ten rounds. */
export const FIRST_GAME_GOAL = 50;

const GENTLE_LEVEL = 1;

export const FIRST_GAME = {
  rules: "classic",
  sides: "135",
  goal: FIRST_GAME_GOAL,
  clock: null,
  level: GENTLE_LEVEL,
  listed: false,
} satisfies QuickGame;

export const FIRST_GAME_TERMS = "Three sides, about ten rounds, no clock and a gentle AI";

const SIX_SIDES = "123456";

/** The step after the first game. */
export const FULL_GAME: QuickGame = {
  rules: "classic",
  sides: SIX_SIDES,
  clock: defaultClock(SIX_SIDES),
  level: GENTLE_LEVEL + 1,
};

/** Whether this browser has played a game of cube chess with a goal to its end. */
export const firstGamePlayed = flag("home.first-game-played", false);

/** Whether it has tried a puzzle or had a table, and so needs no introduction. */
export const returning = flag("home.returning", false);

export function isFirstGame({ rules, sides, goal, clock }: Created): boolean {
  const first = FIRST_GAME;
  return keyOf(rules) === first.rules && sides === first.sides && goal === first.goal && !clock;
}
