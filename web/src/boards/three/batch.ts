import {
  type BufferGeometry,
  Color,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  Quaternion,
  Vector3,
} from "three";
import { OPACITY } from "./materials.ts";

/** Where one copy of a shape stands, and how it looks. */
export interface Copy {
  at: Vector3;
  colour: Color;
  scale?: number | Vector3;
  turn?: Quaternion;
  opacity?: number;
}

const UNTURNED = new Quaternion();

/** Copies of one shape, drawn in one call. A frame empties it and places them anew. */
export class Batch extends InstancedMesh<BufferGeometry, Material> {
  readonly #opacities: InstancedBufferAttribute;
  readonly #matrix = new Matrix4();
  readonly #size = new Vector3();

  /** It owns the material and a clone of the shape. Copies beyond `capacity` are left out. */
  constructor(shape: BufferGeometry, material: Material, capacity: number, renderOrder = 0) {
    super(shape.clone(), material, capacity);
    this.#opacities = new InstancedBufferAttribute(new Float32Array(capacity), 1);
    this.geometry.setAttribute(OPACITY, this.#opacities);
    this.renderOrder = renderOrder;
    this.frustumCulled = false;
    this.setColorAt(0, new Color());
    this.empty();
  }

  empty(): void {
    this.count = 0;
    this.visible = false;
  }

  place({ at, colour, scale = 1, turn = UNTURNED, opacity = 1 }: Copy): void {
    if (this.count === this.#opacities.count || opacity === 0 || scale === 0) return;
    const size = typeof scale === "number" ? this.#size.setScalar(scale) : scale;
    this.setMatrixAt(this.count, this.#matrix.compose(at, turn, size));
    this.setColorAt(this.count, colour);
    this.#opacities.setX(this.count++, opacity);
    for (const changed of [this.instanceMatrix, this.instanceColor, this.#opacities]) {
      if (changed) changed.needsUpdate = true;
    }
    this.visible = true;
  }
}
