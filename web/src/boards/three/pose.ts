import { MathUtils, type PerspectiveCamera, type Vector3 } from "three";

/** Where a camera stands, as seen from what it looks at. */
export interface Pose {
  target: Vector3;
  distance: number;
  azimuthDeg: number;
  elevationDeg: number;
}

export function applyPose(camera: PerspectiveCamera, pose: Pose): PerspectiveCamera {
  const polar = MathUtils.degToRad(90 - pose.elevationDeg);
  camera.position.setFromSphericalCoords(pose.distance, polar, MathUtils.degToRad(pose.azimuthDeg));
  camera.position.add(pose.target);
  camera.lookAt(pose.target);
  camera.updateMatrixWorld();
  return camera;
}

/** The pose that is `share` of the way from one to another, the short way round. */
export function between(from: Pose, to: Pose, share: number): Pose {
  const swing = MathUtils.euclideanModulo(to.azimuthDeg - from.azimuthDeg + 180, 360) - 180;
  return {
    target: from.target.clone().lerp(to.target, share),
    distance: MathUtils.lerp(from.distance, to.distance, share),
    azimuthDeg: from.azimuthDeg + swing * share,
    elevationDeg: MathUtils.lerp(from.elevationDeg, to.elevationDeg, share),
  };
}

/** How much wider than tall a subject appears, in a view of this aspect. */
export type Wide = (aspect: number) => number;

/** Keeps the whole subject in view, whichever of the canvas's sides is the shorter. */
export function frame(camera: PerspectiveCamera, aspect: number, wide: Wide): void {
  camera.aspect = aspect;
  camera.zoom = Math.min(1, aspect / wide(aspect));
  camera.updateProjectionMatrix();
}
