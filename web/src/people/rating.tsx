import type { RatingChange } from "../net/api.gen.ts";

export function RatingFigure({ rating, provisional }: { rating: number; provisional: boolean }) {
  return (
    <strong class="figure" title={provisional ? "Provisional: too few games yet" : undefined}>
      {rating}
      {provisional && <span class="muted">?</span>}
    </strong>
  );
}

/** "1662? +162". */
export function RatingShift({ change }: { change: RatingChange | null | undefined }) {
  if (!change) return null;
  const shift = change.after - change.before;
  return (
    <span class="figure">
      <RatingFigure rating={change.after} provisional={change.provisional} />{" "}
      <span class={shift < 0 ? "loss" : "gain"}>{shift < 0 ? `−${-shift}` : `+${shift}`}</span>
    </span>
  );
}
