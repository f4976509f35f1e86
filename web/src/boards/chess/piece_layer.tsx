import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PieceView } from "../../engine/engine.ts";
import { Piece } from "../../ui/piece.tsx";
import { toneOf } from "../../ui/sides.tsx";
import { cellName } from "../cell_facts.ts";
import { moveDurationMs } from "../motion.ts";
import { shiftsBetween } from "./piece_shifts.ts";
import { placeOf, squareStyle } from "./squares.ts";

interface Props {
  pieces: readonly PieceView[];
  flipped: boolean;
  /** The cell of the piece in hand, which pales while it is dragged. */
  held?: number;
  /** The cell where a drag has just ended. Its piece is there already, so it does not slide. */
  dropped?: { current: number | undefined };
  /** Shows every change at once, as an editor must. */
  still?: boolean;
}

const EASING = "cubic-bezier(0.3, 0, 0.2, 1)";

/** The pieces over a board's squares. They slide from one position to the next. */
export function PieceLayer({ pieces, flipped, held, dropped, still }: Props) {
  const layer = useRef<HTMLDivElement>(null);
  const previous = useRef(pieces);
  const { origins, gone } = useMemo(() => shiftsBetween(previous.current, pieces), [pieces]);
  const duration = still ? 0 : moveDurationMs();

  useLayoutEffect(() => {
    previous.current = pieces;
    const atRest = dropped?.current;
    if (dropped) dropped.current = undefined;
    if (duration === 0) return;
    for (const [cell, origin] of origins) {
      if (cell === atRest) continue;
      const [from, to] = [placeOf(origin, flipped), placeOf(cell, flipped)];
      const offset = `${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`;
      layer.current
        ?.querySelector(`[data-square=${cellName(cell, "chess")}]`)
        ?.animate({ translate: [offset, "0 0"], zIndex: [1, 1] }, { duration, easing: EASING });
    }
  }, [pieces]);

  const drawn = (piece: PieceView, state: string) => (
    <span
      key={`${state === "gone"} ${piece.cell} ${piece.side} ${piece.type}`}
      class={`chess-piece ${state}`}
      data-square={state === "gone" ? undefined : cellName(piece.cell, "chess")}
      style={squareStyle(piece.cell, flipped)}
    >
      <Piece type={piece.type} tone={toneOf(piece.side, "chess")} />
    </span>
  );
  return (
    <div ref={layer} class="chess-pieces" aria-hidden="true">
      {duration > 0 && gone.map((piece) => drawn(piece, "gone"))}
      {pieces.map((piece) => drawn(piece, piece.cell === held ? "in-hand" : ""))}
    </div>
  );
}
