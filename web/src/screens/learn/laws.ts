import { borrow, type Engine, orThrow, type Setup } from "../../engine/engine.ts";

/** What the lesson quotes of a game's laws. The numbers are named as in a rules file. */
export interface Laws {
  points: Record<"pawn" | "knight" | "rook" | "bishop" | "queen", number>;
  mate_points?: number;
  core_points?: number;
  goal: number;
  /** What scores, what becomes of pieces, how it ends, and then whatever is special. */
  brief: string[];
}

/** Throws if the engine refuses the set-up. */
export function lawsOf(engine: Engine, setup: Setup): Laws {
  return orThrow(
    borrow(engine.start(setup), (game) => {
      const { profile, goal } = game.setup();
      return { ...JSON.parse(profile ?? "{}"), goal, brief: engine.lawsInBrief(game) };
    }),
  );
}
