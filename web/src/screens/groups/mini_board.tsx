import { cellFacts } from "../../boards/cell_facts.ts";
import type { Snapshot } from "../../engine/replay.ts";
import { Piece } from "../../ui/piece.tsx";
import { type Family, toneOf } from "../../ui/sides.tsx";

const CELLS = Array.from({ length: 64 }, (_, index) => index ^ 56);

/** A position to look at: one board in chess, and the cube's eight levels from the lowest. */
export function MiniBoard({ snapshot, family }: { snapshot: Snapshot; family: Family }) {
  const facts = cellFacts(snapshot);
  const levels = Array.from({ length: family === "chess" ? 1 : 8 }, (_, level) => level);
  return (
    <div class={`mini-board ${family}`}>
      {levels.map((level) => (
        <div key={level} class={`level ${level % 2 ? "odd" : ""}`}>
          {CELLS.map((square) => {
            const cell = 64 * level + square;
            const known = facts.get(cell);
            const top = known?.pieces.at(-1);
            return (
              <span key={cell} class={known?.tracedBy ? "moved" : ""} data-cell={cell}>
                {top && <Piece type={top.type} tone={toneOf(top.side, family)} />}
              </span>
            );
          })}
        </div>
      ))}
    </div>
  );
}
