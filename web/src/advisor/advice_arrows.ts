import type { Shape } from "../boards/chess/sketch.ts";
import { arrowOf } from "../boards/chess/squares.ts";
import type { Analysis } from "../net/protocol.gen.ts";

/** A line that is worse than the best by more hundredths of a pawn than this gets no arrow. */
const NEARLY_AS_GOOD = 50;

/** The first move of the best line, and faintly those of the lines that come close to it. */
export function adviceArrows(analysis: Analysis | undefined): Shape[] {
  const lines = analysis?.lines ?? [];
  const floor = (lines[0]?.score ?? 0) - NEARLY_AS_GOOD;
  return lines.flatMap(({ actions: [first], score }, rank): Shape[] =>
    first && score >= floor
      ? [{ ...arrowOf(first), ink: rank === 0 ? "advice" : "second-best" }]
      : [],
  );
}
