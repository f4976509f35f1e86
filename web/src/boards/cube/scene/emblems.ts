import {
  type BufferGeometry,
  CircleGeometry,
  Group,
  PlaneGeometry,
  Quaternion,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { Batch } from "../../three/batch.ts";
import { tint } from "../../three/materials.ts";
import type { Palette } from "../../three/palette.ts";
import { ORDER } from "../../three/solid.ts";

const CAPACITY = 128;
const TOWARDS_VIEWER = new Vector3(0, 0, 1);

/** The marks of `SideMark`, for sides 1 to 6: a shape, and how many half turns it is rolled. */
const MARKS = [
  ["circle", 0],
  ["triangle", 0],
  ["square", 0],
  ["square", 0.25],
  ["cross", 0],
  ["triangle", 1],
] as const;

function batchOf(shape: BufferGeometry): Batch {
  return new Batch(shape, tint(), CAPACITY, ORDER.mark);
}

/** The mark on each piece's foot, so that colour is never all that tells two sides apart. */
export class Emblems extends Group {
  readonly #palette: Palette;
  /** Each is one unit across. */
  readonly #batches = {
    circle: batchOf(new CircleGeometry(0.46, 14)),
    triangle: batchOf(new CircleGeometry(0.66, 3, Math.PI / 2).translate(0, -0.13, 0)),
    square: batchOf(new PlaneGeometry(0.82, 0.82)),
    cross: batchOf(mergeGeometries([new PlaneGeometry(1.1, 0.36), new PlaneGeometry(0.36, 1.1)])),
  };

  constructor(palette: Palette) {
    super();
    this.#palette = palette;
    this.add(...Object.values(this.#batches));
  }

  /** It faces the camera: a triangle seen from behind or above would be another side's. */
  place(side: number, at: Vector3, scale: number, camera: Quaternion, opacity: number): void {
    const [shape, roll] = MARKS[side - 1] ?? MARKS[0];
    const turn = new Quaternion().setFromAxisAngle(TOWARDS_VIEWER, roll * Math.PI);
    const colour = this.#palette.outline(this.#palette.side(side));
    this.#batches[shape].place({ at, colour, scale, turn: turn.premultiply(camera), opacity });
  }
}
