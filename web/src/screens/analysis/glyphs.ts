/** The signs of numeric annotation glyphs. The first six are written close to their move. */
const SIGNS: Record<number, string> = {
  1: "!",
  2: "?",
  3: "!!",
  4: "??",
  5: "!?",
  6: "?!",
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  22: "⨀",
  23: "⨀",
  32: "⟳",
  33: "⟳",
  36: "↑",
  37: "↑",
  40: "→",
  41: "→",
  44: "=∞",
  45: "=∞",
  132: "⇆",
  133: "⇆",
  138: "⊕",
  139: "⊕",
  140: "∆",
  146: "N",
};

/** "!? ±". A glyph that has no sign shows as PGN writes it. */
export function glyphText(nags: readonly number[]): string {
  const spaced = (nag: number, index: number) => index > 0 || nag < 1 || nag > 6;
  return nags
    .map((nag, index) => (spaced(nag, index) ? " " : "") + (SIGNS[nag] ?? `$${nag}`))
    .join("");
}
