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

export function spriteId(type: string, tone: Tone): string {
  return `${tone === "black" ? "b" : "w"}${type.toLowerCase()}`;
}

/** Where a piece stands within another drawing. */
type Box = Partial<Record<"x" | "y" | "width" | "height", number>>;

/** A flat piece of the chosen set. */
export function Piece({ type, tone, ...box }: { type: string; tone: Tone } & Box) {
  return (
    <svg class={`glyph tone-${tone}`} viewBox="1.5 1.5 37 37" aria-hidden="true" {...box}>
      <use href={`#${spriteId(type, tone)}`} />
    </svg>
  );
}
