import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { coordinate, type Direction, stepsAlong, type Viewpoint } from "../geometry.ts";

// The scene's unit is one cell, and its origin is the middle of the cube.

export const HALF_CUBE = 4;

const FIELD_OF_VIEW_DEG = 30;
/** Off every axis and diagonal, so that cells do not hide behind one another. */
const START_AZIMUTH_DEG = 24;
const START_ELEVATION_DEG = 19;
/** The radius that must fit in view: the cube from the start angle, with its labels. */
const FIT_RADIUS = 6.35;
/** How much wider than tall the cube appears. */
const FIT_ASPECT = 1.08;
/** Below the middle, because perspective makes the near bottom corner reach furthest. */
export const LOOK_AT: Readonly<Vector3> = new Vector3(0, -0.6, 0);

export function centreOf(cell: number, { right, up, forward }: Viewpoint): Vector3 {
  const offset = (direction: Direction) =>
    stepsAlong(direction, coordinate(cell, direction.axis)) + 0.5 - HALF_CUBE;
  return new Vector3(offset(right), offset(up), -offset(forward));
}

/** Keeps the whole cube in view whichever of the canvas's sides is the shorter. */
export function fitCamera(camera: PerspectiveCamera, aspect: number): void {
  camera.aspect = aspect;
  camera.zoom = Math.min(1, aspect / FIT_ASPECT);
  camera.updateProjectionMatrix();
}

/** A camera behind the viewer's face. */
export function startCamera(): PerspectiveCamera {
  const camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.5, 120);
  camera.position.setFromSphericalCoords(
    FIT_RADIUS / Math.sin(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2)),
    MathUtils.degToRad(90 - START_ELEVATION_DEG),
    MathUtils.degToRad(START_AZIMUTH_DEG),
  );
  camera.position.add(LOOK_AT);
  camera.lookAt(LOOK_AT);
  camera.updateMatrixWorld();
  return camera;
}

/** Where a point appears, as fractions of the canvas from its top left corner. */
export function onCanvas(point: Vector3, camera: PerspectiveCamera): { x: number; y: number } {
  const { x, y } = point.clone().project(camera);
  return { x: (1 + x) / 2, y: (1 - y) / 2 };
}
