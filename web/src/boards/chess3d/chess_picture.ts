export interface ChessPiece {
  /** From 0 (a1) to 63 (h8). */
  cell: number;
  side: number;
  type: string;
}

export interface SquareMark {
  cell: number;
  kind: "last" | "check" | "held" | "move" | "capture" | "premove" | "attacked";
}

export interface BoardArrow {
  from: number;
  to: number;
  kind: "hint" | "drawn";
}

/** Everything that the 3D chess board draws, as plain data. */
export interface ChessPicture {
  pieces: readonly ChessPiece[];
  flipped: boolean;
  movable: ReadonlySet<number>;
  marks: readonly SquareMark[];
  arrows: readonly BoardArrow[];
  coordinates?: boolean;
}
