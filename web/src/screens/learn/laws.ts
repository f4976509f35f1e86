import { borrow, type Engine, orThrow, type Setup } from "../../engine/engine.ts";
import { type Parameters, parametersOf } from "../../table/parameters.ts";

/** What the lesson quotes of a game's laws. */
export interface Laws extends Parameters {
  points: Record<string, number>;
  goal: number;
  /** What scores, what becomes of pieces, how it ends, and then whatever is special. */
  brief: string[];
}

/** Throws if the engine refuses the set-up. */
export function lawsOf(engine: Engine, setup: Setup): Laws {
  return orThrow(
    borrow(engine.start(setup), (game) => {
      const { profile, goal } = game.setup();
      return { points: {}, ...parametersOf(profile), goal, brief: engine.lawsInBrief(game) };
    }),
  );
}
