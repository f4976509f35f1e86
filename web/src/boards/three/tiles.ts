import { BoxGeometry, DoubleSide, Group, type Vector3 } from "three";
import { Batch } from "./batch.ts";
import { discard } from "./disposal.ts";
import { lit } from "./materials.ts";
import type { TilePart } from "./model_parts.ts";
import type { ModelSet } from "./model_set.ts";
import type { Palette } from "./palette.ts";

const THICKNESS = 0.06;

/** The squares of a board, from an operator's models where there are any. */
export class Tiles extends Group {
  readonly #palette: Palette;
  readonly #batches = new Map<TilePart, Batch>();
  #models: ModelSet | undefined;

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
  }

  get modelled(): boolean {
    const shapes = this.#models?.shapes;
    return shapes !== undefined && (shapes.has("light_tile") || shapes.has("dark_tile"));
  }

  use(models: ModelSet | undefined): void {
    if (models === this.#models) return;
    this.#models = models;
    for (const batch of this.#batches.values()) discard(batch);
    this.#batches.clear();
  }

  /** `at` is the middle of the tile's top. */
  place(at: Vector3, dark: boolean): void {
    const colour = this.#palette.named(dark ? "dark-square" : "light-square");
    this.#batch(dark ? "dark_tile" : "light_tile").place({ at, colour });
  }

  #batch(part: TilePart): Batch {
    const known = this.#batches.get(part);
    if (known) return known;
    const shape =
      this.#models?.shapes.get(part) ??
      new BoxGeometry(1, THICKNESS, 1).translate(0, -THICKNESS / 2, 0);
    const batch = new Batch(shape, lit({ specular: 0x111111, side: DoubleSide }), 32);
    batch.receiveShadow = true;
    this.#batches.set(part, batch);
    this.add(batch);
    return batch;
  }
}
