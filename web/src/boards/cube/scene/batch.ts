import {
  type BufferGeometry,
  Color,
  InstancedMesh,
  type Material,
  Matrix4,
  Quaternion,
  Vector3,
} from "three";

const UP = new Vector3(0, 1, 0);

/** Copies of one shape, drawn in one call. */
export class Batch extends InstancedMesh<BufferGeometry, Material> {
  constructor(geometry: BufferGeometry, material: Material, capacity: number) {
    super(geometry, material, capacity);
    this.frustumCulled = false;
    this.setColorAt(0, new Color());
    this.empty();
  }

  empty(): void {
    this.count = 0;
    this.visible = false;
  }

  /** Adds a copy whose y axis points along `direction`. */
  place(position: Vector3, colour: Color, scale: number | Vector3 = 1, direction = UP): void {
    const size = typeof scale === "number" ? new Vector3(scale, scale, scale) : scale;
    const turn = new Quaternion().setFromUnitVectors(UP, direction);
    this.setMatrixAt(this.count, new Matrix4().compose(position, turn, size));
    this.setColorAt(this.count++, colour);
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
    this.visible = true;
  }
}
