import "./captured.css";
import type { View } from "../../engine/engine.ts";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { toneOf } from "../../ui/sides.tsx";
import { count } from "../../ui/words.ts";
import { materialLead } from "./material.ts";

/** The material that a side is ahead by, in the rival's pieces. */
export function Captured({ view, side }: { view: View; side: number }) {
  const { pieces, points } = materialLead(view, side);
  if (pieces.length === 0) return null;
  const words = pieces.map(([type, amount]) => count(amount, pieceName(type))).join(", ");
  const label = `Ahead by ${words}${points > 0 ? `; ${count(points, "point")} up` : ""}`;
  return (
    <span class="captured" role="img" aria-label={label} title={label}>
      {pieces.map(([type, amount]) => (
        <span key={type}>
          {Array.from({ length: amount }, (_, index) => (
            <Piece key={index} type={type} tone={toneOf(3 - side, "chess")} />
          ))}
        </span>
      ))}
      {points > 0 && <b>+{points}</b>}
    </span>
  );
}
