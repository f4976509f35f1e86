import { type BufferGeometry, Group } from "three";
import type { Copy } from "./batch.ts";
import { discard } from "./disposal.ts";
import { PIECE_NAMES, type Shade } from "./model_parts.ts";
import type { ModelSet } from "./model_set.ts";
import type { Palette } from "./palette.ts";
import { type Detail, PIECE_HEIGHTS, type PieceType, pieceShape } from "./piece_shapes.ts";
import { Solid } from "./solid.ts";

/** The most that a position may hold, and the targets of three armies. */
const CAPACITY = 128 + 48;

export function pieceHeight(type: string): number {
  return PIECE_HEIGHTS[type as PieceType];
}

/** Draws pieces with an operator's models where there are any, and otherwise with our shapes. */
export class PieceSet extends Group {
  readonly #palette: Palette;
  readonly #detail: Detail;
  /** By the model, or by the type of a built-in shape. Each is made when it is first needed. */
  readonly #solids = new Map<BufferGeometry | PieceType, Solid>();
  #models: ModelSet | undefined;

  constructor(palette: Palette, detail: Detail) {
    super();
    this.#palette = palette;
    this.#detail = detail;
  }

  use(models: ModelSet | undefined): void {
    if (models === this.#models) return;
    this.#models = models;
    for (const solid of this.#solids.values()) discard(solid);
    this.#solids.clear();
  }

  /** Odd sides take the white models, and even sides the black. */
  place({ side, type }: { side: number; type: string }, copy: Copy): void {
    this.#solid(side % 2 === 1 ? "white" : "black", type as PieceType).place(copy);
  }

  #solid(shade: Shade, type: PieceType): Solid {
    const model = this.#models?.shapes.get(`${shade}_${PIECE_NAMES[type]}`);
    const known = this.#solids.get(model ?? type);
    if (known) return known;
    const options = { capacity: CAPACITY, foreign: model !== undefined };
    const solid = new Solid(model ?? pieceShape(type, this.#detail), this.#palette, options);
    this.#solids.set(model ?? type, solid);
    this.add(solid);
    return solid;
  }
}
