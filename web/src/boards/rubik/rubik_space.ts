import { Box3, PerspectiveCamera, Vector3 } from "three";
import { applyPose, type Pose, type Wide } from "../three/pose.ts";

/** Half the cube's edge, whatever its size. Its middle is the origin. */
export const HALF = 3;

export const BOUNDS = new Box3(new Vector3().setScalar(-HALF), new Vector3().setScalar(HALF));

export const rubikWide: Wide = () => 1;

/** It shows the top, the front and the right. */
export function homePose(): Pose {
  return { target: new Vector3(0, -0.15, 0), distance: 25, azimuthDeg: 33, elevationDeg: 26 };
}

export function startCamera(): PerspectiveCamera {
  return applyPose(new PerspectiveCamera(27, 1, 0.5, 100), homePose());
}

/** The layer of a cube that holds this value of a coordinate. */
export function layerAt(coordinate: number, size: number): number {
  return Math.min(size - 1, Math.max(0, Math.floor(((coordinate + HALF) / (2 * HALF)) * size)));
}

/** The unit vector along x, y or z. */
export function unit(axis: number): Vector3 {
  return new Vector3().setComponent(axis, 1);
}
