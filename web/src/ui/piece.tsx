import sprite from "cm-chessboard/assets/pieces/standard.svg?raw";
import type { Tone } from "./sides.tsx";

const NAMES: Record<string, string> = {
  P: "pawn",
  N: "knight",
  B: "bishop",
  R: "rook",
  Q: "queen",
  K: "king",
};

export function pieceName(type: string): string {
  return NAMES[type] ?? type;
}

/**
 * Puts the piece drawings in the page, with their white replaced by the current colour so that
 * one set serves six armies. cm-chessboard finds them by the holder's id, and fetches no others.
 */
export function installPieceSprite(): void {
  const holder = document.createElement("div");
  holder.id = "cm-chessboard-sprite";
  holder.ariaHidden = "true";
  holder.innerHTML = sprite.replace(/^<\?xml.*?>/, "").replaceAll("#FFFFFF", "currentColor");
  document.body.append(holder);
}

export function spriteId(type: string, tone: Tone): string {
  return `${tone === "black" ? "b" : "w"}${type.toLowerCase()}`;
}

export function Piece({ type, tone }: { type: string; tone: Tone }) {
  return (
    <svg class={`glyph tone-${tone}`} viewBox="1.5 1.5 37 37" aria-hidden="true">
      <use href={`#${spriteId(type, tone)}`} />
    </svg>
  );
}
