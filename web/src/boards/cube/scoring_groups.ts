import type { ScoringMove } from "../../engine/engine.ts";

/** A piece's best move of a kind, and its others that score the same. */
export interface ScoringGroup {
  key: string;
  best: ScoringMove;
  others: ScoringMove[];
}

/** Captures stand alone, but for the choice of a promotion. Layer turns count as one piece. */
function keyOf({ view, mover, victim, gain }: ScoringMove): string {
  const { from = "turn", to = "" } = view.arrows[0] ?? {};
  return `${mover}${from} ${victim ? to : `gains ${gain}`}`;
}

/** Folds a list that is best first, and keeps that order. */
export function groupsOf(moves: readonly ScoringMove[]): ScoringGroup[] {
  return [...Map.groupBy(moves, keyOf)].flatMap(([key, [best, ...others]]) =>
    best ? [{ key, best, others }] : [],
  );
}
