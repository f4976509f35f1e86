import { CircleGeometry, Group, PlaneGeometry, type Quaternion, type Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Batch } from "../../three/batch.ts";
import { tint } from "../../three/materials.ts";
import type { Palette } from "../../three/palette.ts";
import { ORDER } from "../../three/solid.ts";

const CAPACITY = 128;

/** The shapes of `SideMark`, for sides 1 to 6, one unit across. */
function shapes() {
  const triangle = () => new CircleGeometry(0.66, 3, Math.PI / 2).translate(0, -0.13, 0);
  return [
    new CircleGeometry(0.46, 14),
    triangle(),
    new PlaneGeometry(0.82, 0.82),
    new CircleGeometry(0.58, 4),
    mergeGeometries([new PlaneGeometry(1.1, 0.36), new PlaneGeometry(0.36, 1.1)]),
    triangle().rotateZ(Math.PI),
  ];
}

/** The mark on each piece's foot, so that colour is never all that tells two sides apart. */
export class Emblems extends Group {
  readonly #palette: Palette;
  readonly #batches = shapes().map((shape) => new Batch(shape, tint(), CAPACITY, ORDER.mark));

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
    this.add(...this.#batches);
  }

  /** `turn` is the camera's: a triangle seen from behind or above would be another side's. */
  place(side: number, at: Vector3, scale: number, turn: Quaternion, opacity: number): void {
    const colour = this.#palette.outline(this.#palette.side(side));
    this.#batches[side - 1]?.place({ at, colour, scale, turn, opacity });
  }
}
