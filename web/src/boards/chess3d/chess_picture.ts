import type { Shape } from "../chess/sketch.ts";

export interface ChessPiece {
  /** From 0 (a1) to 63 (h8). */
  cell: number;
  side: number;
  type: string;
}

export interface SquareMark {
  cell: number;
  kind:
    | "last"
    | "check"
    | "held"
    | "move"
    | "capture"
    | "premove"
    | "attacked"
    | "attacker"
    | "culprit";
}

/** Everything that the 3D chess board draws, as plain data. */
export interface ChessPicture {
  pieces: readonly ChessPiece[];
  flipped: boolean;
  movable: ReadonlySet<number>;
  marks: readonly SquareMark[];
  arrows: readonly Shape[];
  coordinates?: boolean;
}
