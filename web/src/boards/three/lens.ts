import { type PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Point, Spot } from "./picking.ts";

/** Maps between the scene and a canvas, in CSS pixels from its top left corner. */
export class Lens {
  readonly camera: PerspectiveCamera;
  readonly width: number;
  readonly height: number;

  constructor(camera: PerspectiveCamera, width: number, height: number) {
    camera.updateMatrixWorld();
    this.camera = camera;
    this.width = width;
    this.height = height;
  }

  /** How far in front of the camera a point is. */
  depth(point: Vector3): number {
    return -point.clone().applyMatrix4(this.camera.matrixWorldInverse).z;
  }

  project(point: Vector3): Point {
    const { x, y } = point.clone().project(this.camera);
    return { x: ((1 + x) * this.width) / 2, y: ((1 - y) * this.height) / 2 };
  }

  /** How an upright thing lies on the canvas; undefined if it is behind the camera. */
  cover(
    base: Vector3,
    height: number,
    radius: number,
  ): Pick<Spot, "foot" | "head" | "radius" | "depth"> | undefined {
    const depth = this.depth(base);
    if (depth < this.camera.near) return undefined;
    const end = Math.min(radius / 2, height / 2);
    const above = (rise: number) => this.project(new Vector3(0, rise, 0).add(base));
    const focalLength = ((this.camera.projectionMatrix.elements[5] ?? 1) * this.height) / 2;
    return {
      foot: above(end),
      head: above(Math.max(end, height - radius)),
      radius: (radius * focalLength) / depth,
      depth,
    };
  }

  /** Where the ray through a point of the canvas meets a plane. */
  onPlane({ x, y }: Point, normal: Vector3, through: Vector3): Vector3 | undefined {
    const caster = new Raycaster();
    const point = new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height);
    caster.setFromCamera(point, this.camera);
    const plane = new Plane().setFromNormalAndCoplanarPoint(normal, through);
    return caster.ray.intersectPlane(plane, new Vector3()) ?? undefined;
  }
}
