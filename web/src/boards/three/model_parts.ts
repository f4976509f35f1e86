export const PIECE_NAMES = {
  P: "pawn",
  N: "knight",
  B: "bishop",
  R: "rook",
  Q: "queen",
  K: "king",
} as const;

export type Shade = "white" | "black";
export type TilePart = "light_tile" | "dark_tile";
export type Part = TilePart | `${Shade}_${(typeof PIECE_NAMES)[keyof typeof PIECE_NAMES]}`;

/** The files of a whole model set, without their folders and endings. */
export const PARTS: readonly Part[] = [
  "light_tile",
  "dark_tile",
  ...(["white", "black"] as const).flatMap((shade) =>
    Object.values(PIECE_NAMES).map((name) => `${shade}_${name}` as const),
  ),
];

export function isTile(part: Part): part is TilePart {
  return part.endsWith("_tile");
}

/** Where the part lies in a set's folder. */
export function fileOf(part: Part): string {
  return `${isTile(part) ? "Board" : "Pieces"}/${part}.obj`;
}
