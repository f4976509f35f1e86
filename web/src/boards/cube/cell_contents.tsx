import "./cell_contents.css";
import { Piece } from "../../ui/piece.tsx";
import { SideMark, toneOf } from "../../ui/sides.tsx";
import type { CellFacts } from "../cell_facts.ts";

/** A piece with its side's mark, for a cell or a tile. */
export function MarkedPiece({ type, side }: { type: string; side: number }) {
  return (
    <>
      <Piece type={type} tone={toneOf(side)} />
      <span class="side-badge">
        <SideMark side={side} />
      </span>
    </>
  );
}

/** A piece on a square of its own, on which every side's colour can be seen. */
export function PieceTile(piece: { type: string; side: number }) {
  return (
    <span class="piece-tile">
      <MarkedPiece type={piece.type} side={piece.side} />
    </span>
  );
}

/** The top piece over any stack, and the targets: the viewer's as the pieces that they want. */
export function CellContents(props: { facts: CellFacts; isOwn(army: number): boolean }) {
  const { pieces, goals, label } = props.facts;
  const top = pieces.at(-1);
  const anchor = goals.find((goal) => goal.anchored);
  const ownGoal = goals.find((goal) => props.isOwn(goal.side));
  const goal = anchor ?? ownGoal;
  return (
    <>
      {goal && <span class={`goal tone-${toneOf(goal.side)} ${anchor ? "anchored" : ""}`} />}
      {!top && ownGoal && (
        <span class="wanted">
          <Piece type={ownGoal.type} tone={toneOf(ownGoal.side)} />
        </span>
      )}
      {!top && !ownGoal && goals.length > 0 && (
        <span class="others-goals">
          {goals.map(({ side }) => (
            <SideMark key={side} side={side} />
          ))}
        </span>
      )}
      {top && <MarkedPiece type={top.type} side={top.side} />}
      {pieces.length > 1 && (
        <span class="height" aria-hidden="true">
          <span class="fusion">{label} </span>
          {pieces.length}
        </span>
      )}
    </>
  );
}
