import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { SETTLING_MS } from "../steady_press.ts";
import type { Sight } from "./sight.ts";

/** Turns a single board to each rival's move, unless the viewer is looking at something else. */
export function useFollowedMoves(sight: Sight, wanted: boolean): void {
  const { arrival, survey, slicing, entry, spotlight } = sight;
  /** The layer that was shown after the last move. */
  const left = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    const to = arrival?.arrows[0]?.to;
    if (to === undefined || !wanted) return;
    const own = survey.shown.traces[0]?.side === survey.own?.side;
    const untouched = left.current === undefined || left.current === slicing.layer.peek();
    const idle = entry.picked.peek() === undefined && !entry.source.peek() && !spotlight.peek();
    if (!idle || !(own || untouched)) return;
    slicing.follow(to);
    left.current = slicing.layer.peek();
  }, [arrival]);
}

/** Puts a mated king in hand, once any tap that was meant for something else has passed. */
export function useRetreatingKing({ survey, entry }: Sight): void {
  const king = survey.mustRetreat ? entry.legal.value[0]?.arrows[0]?.from : undefined;
  useEffect(() => {
    if (king === undefined) return;
    const timer = setTimeout(() => entry.source.peek() ?? entry.pick(king), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [king]);
}
