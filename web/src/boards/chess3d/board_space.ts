import { PerspectiveCamera, Vector3 } from "three";
import { applyPose, type Pose } from "../three/pose.ts";

// The scene's unit is one square, and its origin is the middle of the board's top. White sits at +z.

export const HALF_BOARD = 4;

/** How much wider than tall the board appears, in a view of any shape. */
export const boardWide = () => 1.09;

export function homePose(flipped: boolean): Pose {
  const target = new Vector3(0, 0, flipped ? -0.15 : 0.15);
  return { target, distance: 19, azimuthDeg: flipped ? 180 : 0, elevationDeg: 49 };
}

export function startCamera(flipped: boolean): PerspectiveCamera {
  return applyPose(new PerspectiveCamera(30, 1, 1, 80), homePose(flipped));
}

export function centreOf(square: number, height = 0): Vector3 {
  return new Vector3((square % 8) + 0.5 - HALF_BOARD, height, HALF_BOARD - 0.5 - (square >> 3));
}

export function squareHolding({ x, z }: Vector3): number | undefined {
  const [file, rank] = [Math.floor(x + HALF_BOARD), Math.floor(HALF_BOARD - z)];
  return [file, rank].every((value) => value >= 0 && value < 8) ? file + 8 * rank : undefined;
}
