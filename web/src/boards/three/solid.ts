import { type BufferGeometry, DoubleSide, FrontSide, Group } from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { Batch, type Copy } from "./batch.ts";
import { ghostly, lit, outline } from "./materials.ts";
import type { Palette } from "./palette.ts";

/** The order in which transparent things are drawn. */
export const ORDER = { board: 1, wire: 2, ghost: 3, mark: 4, overlay: 5 } as const;

/** An outline draws a shape twice, which a very fine model cannot afford. */
const MAX_OUTLINED_POINTS = 60_000;

interface Options {
  capacity: number;
  /** An operator's model may be open or inside out, so it shows both sides. */
  foreign?: boolean;
  /** For marks, which must keep their colour on the side away from the lamps. */
  glowing?: boolean;
}

/** With a normal for each point, not for each corner of a face, so that it swells in one piece. */
function seamless(shape: BufferGeometry): BufferGeometry {
  const bare = shape.clone();
  for (const name of ["normal", "uv", "color"]) bare.deleteAttribute(name);
  const joined = mergeVertices(bare);
  joined.computeVertexNormals();
  return joined;
}

/** Copies of a lit shape: outlined where they are opaque, and ghosts where they are not. */
export class Solid extends Group {
  readonly #palette: Palette;
  readonly #bodies: Batch;
  readonly #ghosts: Batch;
  readonly #outlines: Batch | undefined;

  constructor(shape: BufferGeometry, palette: Palette, { capacity, foreign, glowing }: Options) {
    super();
    const look = { vertexColors: shape.hasAttribute("color"), fog: !glowing };
    const body = lit({ ...look, side: foreign ? DoubleSide : FrontSide });
    if (glowing) body.color.setScalar(1.25);
    this.#palette = palette;
    this.#bodies = new Batch(shape, body, capacity);
    this.#bodies.castShadow = !glowing;
    this.#ghosts = new Batch(shape, ghostly(look), capacity, ORDER.ghost);
    const heavy = shape.getAttribute("position").count > MAX_OUTLINED_POINTS;
    this.#outlines = heavy ? undefined : new Batch(seamless(shape), outline(), capacity);
    this.add(this.#bodies, this.#ghosts, ...(this.#outlines ? [this.#outlines] : []));
  }

  place(copy: Copy): void {
    if ((copy.opacity ?? 1) < 1) {
      this.#ghosts.place(copy);
      return;
    }
    this.#bodies.place(copy);
    this.#outlines?.place({ ...copy, colour: this.#palette.outline(copy.colour) });
  }
}
