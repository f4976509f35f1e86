import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { applyPose, type Pose } from "../../three/pose.ts";
import { type Axis, coordinate, type Direction, stepsAlong, type Viewpoint } from "../geometry.ts";
import type { LayerTurn } from "../layer_turn.ts";

// The scene's unit is one cell, and its origin is the middle of the cube. The viewer's right is
// x, up is y, and forward is -z.

export const HALF_CUBE = 4;
/** In a view narrower than this the controls lie above and below the cube; see cube_view.css. */
const UPRIGHT_ASPECT = 0.88;
/** The share of an upright view's height that the controls leave to the cube. */
const UPRIGHT_ROOM = 0.79;

const FIELD_OF_VIEW_DEG = 30;
/** The radius that must fit in view: the cube from the start angle, with its labels. */
const FIT_RADIUS = 6.08;

/** Behind the viewer's face, and off every axis and diagonal, so that few cells hide another. */
export const HOME: Readonly<Pose> = {
  // Below the middle, because perspective makes the near bottom corner reach furthest.
  target: new Vector3(0, -0.68, 0),
  distance: FIT_RADIUS / Math.sin(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2)),
  azimuthDeg: 24,
  elevationDeg: 19,
};

/** How much wider than tall the cube appears, with room for any controls beside it. */
export function cubeWide(aspect: number): number {
  return aspect < UPRIGHT_ASPECT ? Math.max(1, aspect / UPRIGHT_ROOM) : 1.18;
}

export function startCamera(): PerspectiveCamera {
  return applyPose(new PerspectiveCamera(FIELD_OF_VIEW_DEG, 1, 0.5, 120), HOME);
}

export function centreOf(cell: number, { right, up, forward }: Viewpoint): Vector3 {
  const offset = (direction: Direction) =>
    stepsAlong(direction, coordinate(cell, direction.axis)) + 0.5 - HALF_CUBE;
  return new Vector3(offset(right), offset(up), -offset(forward));
}

/** Where a piece in the cell stands. */
export function floorOf(cell: number, viewpoint: Viewpoint): Vector3 {
  const centre = centreOf(cell, viewpoint);
  return centre.setY(centre.y - 0.49);
}

/** The way that one of the cube's axes runs in the scene. */
export function axisIn(viewpoint: Viewpoint, axis: Axis): Vector3 {
  return centreOf(1 << (3 * axis), viewpoint).sub(centreOf(0, viewpoint));
}

/** Which of the scene's x, y and z that is. */
export function dimensionOf({ right, up }: Viewpoint, axis: Axis): Axis {
  if (axis === right.axis) return 0;
  return axis === up.axis ? 1 : 2;
}

export function middleOfLayer(viewpoint: Viewpoint, axis: Axis, layer: number): Vector3 {
  return axisIn(viewpoint, axis).multiplyScalar(layer + 0.5 - HALF_CUBE);
}

/** The cell that holds a point, if the cube does. */
export function cellHolding(point: Vector3, viewpoint: Viewpoint): number | undefined {
  const [x = 0, y = 0, z = 0] = ([0, 1, 2] as const).map((axis) =>
    Math.floor(point.dot(axisIn(viewpoint, axis)) + HALF_CUBE),
  );
  return [x, y, z].every((value) => value >= 0 && value < 8) ? x + 8 * y + 64 * z : undefined;
}

const QUARTERS: Record<string, number> = { "+": 1, "-": -1, h: 2 };

/** The rotation by `share` of a layer turn. In a mirrored viewpoint it runs the other way. */
export function spin(viewpoint: Viewpoint, { axis, amount }: LayerTurn, share: number): Quaternion {
  const next = (steps: number) => axisIn(viewpoint, ((axis + steps) % 3) as Axis);
  const angle = (share * (QUARTERS[amount] ?? 0) * Math.PI) / 2;
  return new Quaternion().setFromAxisAngle(next(1).cross(next(2)), angle);
}

/** A pose from which a layer is seen as a board. */
export function facing(viewpoint: Viewpoint, axis: Axis, layer: number): Pose {
  const angles = [
    { azimuthDeg: 78, elevationDeg: 12 },
    { azimuthDeg: 0, elevationDeg: 46 },
    { azimuthDeg: 10, elevationDeg: 12 },
  ] as const;
  const target = middleOfLayer(viewpoint, axis, layer);
  target.y -= 0.3;
  return { target, distance: 0.86 * HOME.distance, ...angles[dimensionOf(viewpoint, axis)] };
}
