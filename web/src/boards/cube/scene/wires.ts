import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  LineBasicMaterial,
  LineSegments,
  type Vector3,
} from "three";
import { ORDER } from "../../three/solid.ts";

/** The edges of 128 occupied cells, and room to spare. */
const MAX_POINTS = 2 * 2048;

/** Every hairline of the scene, drawn in one call. */
export class Wires extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #positions = new BufferAttribute(new Float32Array(3 * MAX_POINTS), 3);
  readonly #colours = new BufferAttribute(new Float32Array(4 * MAX_POINTS), 4);

  constructor() {
    const look = { vertexColors: true, transparent: true, depthWrite: false, fog: false };
    super(new BufferGeometry(), new LineBasicMaterial(look));
    this.geometry.setAttribute("position", this.#positions).setAttribute("color", this.#colours);
    this.renderOrder = ORDER.wire;
    this.frustumCulled = false;
    this.empty();
  }

  empty(): void {
    this.geometry.setDrawRange(0, 0);
    this.#positions.needsUpdate = true;
    this.#colours.needsUpdate = true;
  }

  line(from: Vector3, to: Vector3, { r, g, b }: Color, opacity: number): void {
    const range = this.geometry.drawRange;
    if (opacity === 0 || range.count === MAX_POINTS) return;
    for (const { x, y, z } of [from, to]) {
      this.#positions.setXYZ(range.count, x, y, z);
      this.#colours.setXYZW(range.count++, r, g, b, opacity);
    }
  }
}
